"""Thai words for detection, search and sentence splitting."""

import regex

from language.packs.schema import Lexicon, Phrasing, words
from language.spelling import THAI_LETTER

_LETTER = regex.compile(THAI_LETTER)
# Thai writers borrow Latin words far more than the reverse, so a few letters weigh as much as a word.
_LETTERS_A_WORD = 3


def _evidence(run: str) -> float:
    return len(_LETTER.findall(run)) / _LETTERS_A_WORD


LEXICON = Lexicon(
    evidence=_evidence,
    stop_words=words("""
        กับ การ ก็ ของ ครับ ความ คะ คับ ค่ะ คือ คุณ จะ จาก จึง จ้า ฉัน ซึ่ง ดิฉัน ด้วย ได้ ถึง ทำไม ที่ ท่าน นะ นะคะ นั้น นี้ ใน
        เนื่องจาก เป็น ผม เพราะ เพราะว่า เพื่อ มั้ย เรา เลย แล้ว และ ล่ะ ว่า หรอ หรือ เหรอ ให้ ไหม อยู่ อะ อ่ะ อะไร แต่ โดย หนู
    """),
    abbreviations=words("mr mrs ms dr co"),
    number_abbreviations=words("no tel"),
    max_sentence_chars=250,
    phrasing=Phrasing(
        openers="ทั้งนี้(?!เพราะ|เนื่อง|เพื่อ|ก็เพราะ)|อย่างไรก็|นอกจากนี้|ส่วน(?!ลด|ต่าง|ใหญ่|ตัว|เกิน)|สำหรับ|กรุณา|โปรด|หมายเหตุ",
        continuations="และ|หรือ|ซึ่ง|ที่(?!นั่ง|พัก|จอด|อยู่)|โดย(?!ปกติ|ทั่วไป)|เช่น|ได้แก่|อาทิ|คือ|รวมถึง|รวมทั้ง|ตลอดจน|พร้อม|แต่(?!ละ)"
        "|แล้ว|ก็|จะ|กับ|ของ|ให้|ว่า|จาก|ถึง|ตาม|ภายใน|เท่านั้น|ยกเว้น|เว้นแต่|แม้|เป็น|ต่อ|ด้วย|อาจ|ต้อง|ไม่ว่า|ไม่ใช่|แทน|ได้",
        causal_links="เพราะ|เนื่อง(?:มา)?(?:จาก|ด้วย)|เพื่อ(?!น(?![ำัิี]))|จึง|เลย|ทำให้|ส่งผล|เป็นผล|เป็นเหตุ|ดังนั้น|ฉะนั้น|ด้วยเหตุ|จน|เกิดจาก"
        "|อันเนื่อง|อันเป็น|มิฉะนั้น|ไม่เช่นนั้น|ไม่อย่างนั้น|ทั้งนี้(?:ก็)?(?:เพราะ|เนื่อง|เพื่อ)|สาเหตุ(?:คือ|มาจาก|เกิดจาก)|เหตุผล(?:ก็)?คือ"
        "|ซึ่ง(?:จะ|อาจ)?(?:ทำให้|ส่งผล|เกิดจาก)",
        dependents="(?:แต่)?(?:หาก|ถ้า|เมื่อ(?!วาน|คืน)|(?:ใน)?กรณี)|ทันทีที่|หลังจาก|ก่อนที่|ระหว่างที่|สาเหตุที่|เหตุผลที่|เหตุที่|การที่",
        unfinished="ว่า|และ|หรือ|ได้แก่|เช่น|คือ|เพราะ|จาก|เพื่อ|ทำให้|ดังนั้น|ฉะนั้น|ทั้งนี้|นอกจากนี้|อย่างไรก็ตาม|โดย|ซึ่ง|ของ|กับ|แต่",
        closers="ครับ|ค่ะ|นะคะ",
        coordinators="และ|หรือ|เช่น|แต่|ซึ่ง|โดย",
        conclusions="จึง|ก็เลย",
    ),
)
