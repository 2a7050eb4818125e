"""Turns a sentence into the grammar's terminal symbols, one row for each stretch between breaks."""

from dataclasses import dataclass, field

from discourse.grammar import Symbol, Terminal
from discourse.marks import Boundary, Mark, find_marks
from discourse.view import View
from language.packs import PACKS
from language.packs.schema import Cue, RelationKind, Rhetoric, Shape
from language.patterns import compiled, compiled_backwards
from language.spans import Span

SUBJECT_CHARS = 25  # text no longer than this before "therefore" is the effect's subject, and not the reason
MIN_CLAUSE_CHARS = 4

_INFIXES: dict[Shape, Terminal] = {
    Shape.SUBORDINATING: "BECAUSE",
    Shape.EXPLAINING: "BECAUSE",
    Shape.CONCLUDING: "SO",
    Shape.AFTER_SUBJECT: "SO",
    Shape.CAUSING: "CAUSES",
    Shape.CAUSED: "CAUSED_BY",
}


@dataclass(frozen=True, slots=True)
class Scan:
    link: Symbol | None  # an opening cue that points back at the sentence before
    rows: list[list[Symbol]]


def scan(view: View, language: str) -> Scan:
    return _Scanner(view, PACKS[language].rhetoric, find_marks(view.text, language)).run()


@dataclass(slots=True)
class _Scanner:
    """Writes only rows that the grammar accepts: a cue that lacks one of its two sides stays plain text."""

    view: View
    rhetoric: Rhetoric
    marks: list[Mark]
    rows: list[list[Symbol]] = field(default_factory=lambda: [[]])
    link: Symbol | None = None
    start: int = 0  # of the text that has no symbol yet
    after_cue: bool = False  # what a cue introduces ends at the first pause
    listing: RelationKind | None = None  # the kind of the reason that is being read
    main_clause: Span | None = None  # the boundary that an opening cue waits for

    def run(self) -> Scan:
        end = len(self.view.text)
        for index, mark in enumerate(self.marks):
            self._close_opening(mark.span.end)
            if mark.span.start < self.start or not self.view.content(Span(mark.span.end, end)):
                continue
            if mark.cue:
                self._cue(mark, mark.cue)
            elif not self._yields_to_cue(mark, self.marks[index + 1 : index + 2]):
                self._boundary(mark)
        self._close_opening(end + 1)
        self._text(end)
        return Scan(self.link, [row for row in map(_complete, self.rows) if row])

    def _boundary(self, mark: Mark) -> None:
        lists_reasons = mark.boundary is Boundary.ALTERNATIVE and self.listing is not None
        if not lists_reasons and (self.main_clause or mark.boundary is Boundary.ALTERNATIVE):
            return
        if self._text(mark.span.start):
            if lists_reasons:
                self._add("OR", mark.span)
            elif mark.boundary is Boundary.BREAK or self.after_cue:
                self.rows.append([])
                self.after_cue, self.listing = False, None
            else:
                self._add("PAUSE", mark.span)
        self.start = mark.span.end

    def _yields_to_cue(self, boundary: Mark, following: list[Mark]) -> bool:
        """Whether a cue right after this boundary joins its two sides, as in "...; therefore"."""
        if not following or not following[0].cue or self._content_before(following[0], boundary.span.end):
            return False
        mark, cue = following[0], following[0].cue
        between = self.view.text[boundary.span.start : mark.span.start]
        if boundary.boundary is Boundary.ALTERNATIVE and cue.kind == self.listing:
            return True
        starts_afresh = boundary.boundary is Boundary.BREAK or between.strip(", ") or cue.kind == "circumstance"
        if (starts_afresh or cue.shape is Shape.FRAMING) and self._main_clause_after(mark, cue):
            self._boundary(Mark(boundary.span, boundary=Boundary.BREAK))
        return True

    def _cue(self, mark: Mark, cue: Cue) -> None:
        before = self._content_before(mark, self.start)
        may_open = not self.rows[-1] or self.rows[-1][-1].terminal in ("SO", "BECAUSE", "WHEN", "THEN")
        if cue.shape is Shape.AFTER_SUBJECT and before and before.length <= SUBJECT_CHARS:
            self._point_back(Symbol("SO", self.view.stored(mark.span), cue.kind))
        elif before and self._repeats_cue(mark, cue, before):
            self._add("TEXT", before)
            self._add("OR", mark.span)
        elif before and cue.shape is not Shape.FRAMING:
            self._add("TEXT", before)
            self._add(self._infix(mark, cue), mark.span, cue)
        elif before or self.main_clause:
            return
        elif may_open and (main_clause := self._main_clause_after(mark, cue)):
            self._add("REASON_FOR" if cue.shape is Shape.FRAMING else "OPENING", mark.span, cue)
            self.main_clause = main_clause
        elif cue.shape is not Shape.FRAMING and not (cue.shape is Shape.SUBORDINATING and cue.kind == "circumstance"):
            terminal: Terminal = "SO" if _INFIXES[cue.shape] in ("SO", "CAUSES") else "BECAUSE"
            if self._point_back(Symbol(terminal, self.view.stored(mark.span), cue.kind)):
                self.start = mark.span.end

    def _repeats_cue(self, mark: Mark, cue: Cue, before: Span) -> bool:
        """Whether this cue adds a reason to a list, as in "if A, if B or if C"."""
        between = self.view.text[before.end : mark.span.start]
        # A comma alone sets conditions apart; between causes it may as well lead to the cause of the cause.
        pause = between != ("" if self.rhetoric.split_words else " ")
        set_apart = pause if cue.kind == "circumstance" else bool(between.strip(", "))
        return cue.shape is Shape.SUBORDINATING and cue.kind == self.listing and set_apart

    def _infix(self, mark: Mark, cue: Cue) -> Terminal:
        if cue.shape is Shape.SUBORDINATING and cue.kind in ("circumstance", "purpose"):
            return "WHEN"
        # In "A vì B nên C" the two cues pair up, so C follows from B alone.
        answers_because = [symbol.terminal for symbol in self.rows[-1][-2:]] == ["BECAUSE", "TEXT"]
        if (
            answers_because
            and compiled(self.rhetoric.correlatives).match(self.view.text, mark.span.start - 1)
            and self.view.text[mark.span.start - 2] != ","
        ):
            return "CAUSES"
        return _INFIXES[cue.shape]

    def _point_back(self, cue: Symbol) -> bool:
        """Join the coming clause to the one before it, in this sentence or the last."""
        if not self.rows[-1] and len(self.rows) > 1:
            self.rows.pop()
            self.rows[-1].append(cue)
        elif not self.rows[-1] and not self.link:
            self.link = cue
        elif self.rows[-1] and self.rows[-1][-1].terminal == "PAUSE":
            self.rows[-1][-1] = cue
        else:
            return False
        self._note(cue)
        return True

    def _main_clause_after(self, mark: Mark, cue: Cue) -> Span | None:
        """The boundary between an opening cue's own clause and the main one."""
        rhetoric, text = self.rhetoric, self.view.text
        if cue.shape not in (Shape.FRAMING, Shape.SUBORDINATING):
            return None
        end = f"{text};".index(";", mark.span.end)
        patterns = (rhetoric.correlatives, *rhetoric.main_clause) if cue.kind == "cause" else rhetoric.main_clause
        found = [
            Span(*match.span())
            for pattern in ((rhetoric.frame_end,) if cue.shape is Shape.FRAMING else patterns)
            if (match := compiled(pattern).search(text, mark.span.end + MIN_CLAUSE_CHARS, end))
        ]
        if not found:
            return None
        # The surest boundary wins, unless another cue stands before it: that cue may own it.
        next_cue = next((other.span.end for other in self.marks if other.cue and other.span > mark.span), end)
        boundary = next((span for span in found if span.start <= next_cue), found[0])
        has_both_sides = self.view.content(Span(mark.span.end, boundary.start)) and self.view.content(
            Span(boundary.end, end)
        )
        return boundary if has_both_sides else None

    def _close_opening(self, position: int) -> None:
        if self.main_clause and position > self.main_clause.start:
            if not self._text(self.main_clause.start):
                self.rows[-1] = _ending_in_text(self.rows[-1])
            self._add("THEN", self.main_clause)
            self.main_clause = None

    def _content_before(self, mark: Mark, start: int) -> Span | None:
        span = self.view.content(Span(start, max(start, mark.span.start)))
        while span and (
            filler := compiled_backwards(self.rhetoric.fillers).match(self.view.text, span.start, span.end)
        ):
            span = self.view.content(Span(span.start, filler.start()))
        return span

    def _text(self, end: int) -> bool:
        if content := self.view.content(Span(self.start, max(self.start, end))):
            self._add("TEXT", content)
        return content is not None

    def _add(self, terminal: Terminal, span: Span, cue: Cue | None = None) -> None:
        symbol = Symbol(terminal, self.view.stored(span), cue.kind if cue else None)
        self.rows[-1].append(symbol)
        self._note(symbol)
        self.start = span.end

    def _note(self, symbol: Symbol) -> None:
        self.after_cue |= symbol.terminal in ("BECAUSE", "WHEN", "SO", "CAUSED_BY")
        if symbol.terminal in ("BECAUSE", "WHEN", "CAUSED_BY", "OPENING"):
            self.listing = symbol.kind
        elif symbol.terminal in ("SO", "THEN"):
            self.listing = None


def _ending_in_text(row: list[Symbol]) -> list[Symbol]:
    """`row` without the last cue if nothing came after it."""
    return row[:-1] if row and row[-1].terminal not in ("TEXT", "OPENING", "REASON_FOR") else row


def _complete(row: list[Symbol]) -> list[Symbol]:
    """`row` if each of its cues has both sides, and otherwise its texts alone."""
    shape = " ".join(symbol.terminal for symbol in row)
    if shape.endswith("TEXT") and "OPENING THEN" not in shape and "REASON_FOR THEN" not in shape:
        return row
    texts = [symbol.span for symbol in row if symbol.terminal == "TEXT"]
    return [Symbol("TEXT", Span(texts[0].start, texts[-1].end))] if texts else []
