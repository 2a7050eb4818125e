"""A text that comes with its question: searched like a one-document index, with offsets into the text as given."""

from __future__ import annotations

import unicodedata

import regex

from models.embedder import Embedder
from models.errors import VisaoError
from reasoning.answer import Reason
from retrieval.entries import analyse_document
from retrieval.passages import WHOLE_CHARS
from retrieval.search import SearchIndex

# About 40 pages. A context is analysed anew for each question; longer texts belong in the index.
MAX_CONTEXT_CHARS = 100_000


class Context:
    def __init__(self, given: str, embedder: Embedder) -> None:
        if len(given) > MAX_CONTEXT_CHARS:
            raise VisaoError(
                f"The context has {len(given):,} characters and the limit is {MAX_CONTEXT_CHARS:,}. "
                "Add it with `visao index` and ask without a context."
            )
        self._given = given
        # The models read composed letters. `_offsets` leads from each of those back to the given text.
        letters = [(unicodedata.normalize("NFC", each[0]), each.span()) for each in regex.finditer(r"\X", given)]
        self._text = "".join(letter for letter, _ in letters)
        self._offsets = [min(start + n, end - 1) for letter, (start, end) in letters for n in range(len(letter))]
        self._offsets.append(len(given))
        _, entries = analyse_document("context", self._text, embedder, WHOLE_CHARS)
        self.index = SearchIndex.over(entries) if entries else None

    def as_given(self, reason: Reason) -> Reason:
        quote_start = self._text.rindex(reason.quote, 0, reason.start + len(reason.quote))
        start, end = self._offsets[reason.start], self._offsets[reason.end]
        quote = self._given[self._offsets[quote_start] : self._offsets[quote_start + len(reason.quote)]]
        because = tuple(map(self.as_given, reason.because))
        update = {"start": start, "end": end, "text": self._given[start:end], "quote": quote, "because": because}
        return reason.model_copy(update=update)
