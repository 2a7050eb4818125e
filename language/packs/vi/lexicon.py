"""Vietnamese words for detection, search and sentence splitting."""

import regex

from language.packs.schema import Lexicon, words
from language.spelling import strip_accents

# Every Vietnamese syllable, once its accents are gone, has this shape.
_SYLLABLE = regex.compile(
    r"(?:ngh?|nh|ch|gh|gi|kh|ph|qu|th|tr|[bcdghklmnprstvx])?"
    r"(?:(?:[aeiouy]|ie|ye|uo|oa|oe|ua|ue|uy|uye)(?:ch|ng|nh|[cmnpt])?"
    r"|a[iouy]|e[ou]|i[au]|o[i]|u[iu]|[iy]eu|oa[ioy]|oeo|uay|uo[iu]|uy[au])"
)
_CHAT_WORDS = words("k ko kh khg hok hk dc đc dk đk z zay dzay vs j mk mik tk ck sdt sđt nt ntn bn ib r nhiu lm bik")
# English words of that shape say nothing either way.
_ENGLISH_LOOKALIKES = words("""
    a am an at ban bat be bet bin bit boat bun but buy can cap chat chin chip coach coat cut day dip do dot due each eat
    gap gay get go got gun guy hang hat he hi hit hot hung i in it lap lay let lit loan long lot man map mat may me men
    met much my net no non not o ok on op pan pat pay pen pet pin pit pop pot put quit ram ran rang rich run sat say set
    sim sit so son song such sum sun tan tap ten than that the them then thin tie tip to top toy tram trap tray trip
    true try u up van vat vet via vip
""")


def _evidence(word: str) -> float:
    if word in _CHAT_WORDS:
        return 1.0
    if word in _ENGLISH_LOOKALIKES or not _SYLLABLE.fullmatch(strip_accents(word)):
        return 0.0
    return 1.0 if word.isascii() else 1.5


LEXICON = Lexicon(
    evidence=_evidence,
    # With their accents: without them vì is ví (wallet), and thế is thẻ (card).
    stop_words=words("""
        à ạ ấy bị bởi các cái chứ của cũng đã đang đây đấy để đó được gì hả hãy hoặc là lại mà mình này nào nên nếu nhé
        nhỉ những nữa ơi rằng rất rồi sẽ tại thế thì tôi và vẫn vậy vì với
    """),
    abbreviations=words("tp tt tx ths ts pgs gs bs ks ls th.s vd đ/c tnhh cty mr mrs ms dr st"),
    number_abbreviations=words("q p tr no đt sđt"),
    max_sentence_chars=700,
)
