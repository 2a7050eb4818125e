"""English words for detection, search and sentence splitting."""

from language.packs.schema import Lexicon, words

_STOP_WORDS = words("""
    a about also am an and any are as at be because been being but by can could did do does for from had has have he her
    here him his how i if in into is it its just may me might my of on or our please shall she should so some such than
    that the their them then there these they this those to us very was we were what when where which while who whom
    whose why will with would you your
""")
_CHAT_WORDS = words("""
    again all after before bye cannot cant come didnt doesnt dont get got hello help hey im isnt keeps need no not out
    pls plz still thank thanks up ur want whats wont yes yet
""")
# Unaccented Vietnamese has these too: "the" is thẻ, "no" is nợ.
_VIETNAMESE_LOOKALIKES = words("a am an be can do he i in it may me my no on so than that the them then to")
_UNLISTED_WORD = 0.3  # chat in the other languages borrows English nouns and verbs freely


def _evidence(word: str) -> float:
    if word in _VIETNAMESE_LOOKALIKES:
        return _UNLISTED_WORD
    if word in _STOP_WORDS or word in _CHAT_WORDS or "'" in word:
        return 1.0
    return _UNLISTED_WORD if word.isascii() and len(word) > 2 else 0.0


LEXICON = Lexicon(
    evidence=_evidence,
    stop_words=_STOP_WORDS,
    abbreviations=words("mr mrs ms dr prof st mt vs e.g i.e cf approx dept incl excl u.s u.k gen gov sen rev lt col"),
    number_abbreviations=words(
        "no nos art sec fig p pp vol ch ext tel ref est c ca max min jan feb mar apr jun jul aug sep sept oct nov dec"
    ),
    max_sentence_chars=700,
    borrowed=True,
)
