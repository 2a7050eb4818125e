"""How Thai denies a sentence."""

import regex

from language.packs.schema import Denial

# The negation stands before these, and after "จะ".
_BEFORE_VERB = regex.compile(r"(?r)(?P<negation>ไม่|มิ)?(?P<modals>(?:ได้|ถูก|ต้อง|ควร|สามารถ|เคย|กำลัง|พร้อม|เร่ง|ร่วม)*)")


def _negate(sentence: str, verb: int) -> str | None:
    before = _BEFORE_VERB.match(sentence, 0, verb)
    if not before or not before.start():
        return None
    head, predicate = sentence[: before.start()], before["modals"].removeprefix("กำลัง") + sentence[verb:]
    if before["negation"] or predicate.startswith("ไม่"):
        return head + predicate.removeprefix("ไม่")
    if predicate.startswith("คือ"):
        return f"{head}ไม่ใช่{predicate.removeprefix('คือ')}"
    # A bare "ไม่" says that someone will not; "ไม่ได้", that they did not.
    bare = head.endswith("จะ") or predicate.startswith(("ได้", "ต้อง", "ควร", "สามารถ", "เคย", "มี"))
    return f"{head}{'ไม่' if bare else 'ไม่ได้'}{predicate}"


DENIAL = Denial(
    negate=_negate,
    subordinates="ที่|ซึ่ง|การ|ความ|เพื่อ|ว่า|หาก|เมื่อ|ก่อน|หลัง|พิธี|ผู้|คน|ให้|ว่าการ|รัฐมนตรีว่าการ",
    antonyms=(
        ("เพิ่มขึ้น", "ลดลง"),
        ("เพิ่ม", "ลด"),
        ("เปิด", "ปิด"),
        ("ชนะ", "แพ้"),
        ("ซื้อ", "ขาย"),
        ("ยอมรับ", "ปฏิเสธ"),
        ("อนุญาต", "ห้าม"),
        ("สนับสนุน", "คัดค้าน"),
        ("ขยายตัว", "หดตัว"),
        ("สำเร็จ", "ล้มเหลว"),
        ("ชื่นชม", "ตำหนิ"),
    ),
)
