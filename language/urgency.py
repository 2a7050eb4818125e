"""Whether a message reports fraud or danger. A question about either is no report of it."""

import regex

from language.masking import HIDDEN
from language.packs import PACKS
from language.patterns import phrases
from language.spelling import normalise

_SENTENCE_BREAK = regex.compile(r"(?<=[.!?])\s+|\s*\n\s*")
# A supposition reaches no further than this: Thai marks no end of a sentence.
_SUPPOSITION_CHARS = 45


def is_urgent(text: str) -> bool:
    for sentence in _SENTENCE_BREAK.split(normalise(text).replace(f"{HIDDEN} ", "").strip()):
        for pack in PACKS.values():
            suppositions = phrases(pack.chat.alarms.suppositions)
            for report in phrases(pack.chat.alarms.reports).finditer(sentence):
                earliest = max(0, report.start() - _SUPPOSITION_CHARS, sentence.rfind(",", 0, report.start()))
                supposed = suppositions.search(sentence, earliest, report.end())
                if not supposed or supposed.start() > report.start():
                    return True
    return False
