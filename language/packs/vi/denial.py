"""How Vietnamese denies a sentence."""

import regex

from language.packs.schema import Denial

# The negation stands before these, and after a mark of tense such as "đã" or "sẽ".
_MODALS = r"(?:(?:được|bị|phải|cần|nên|muốn|có thể|thể|còn|rất|đang|vừa|sắp) )*"
_BEFORE_VERB = regex.compile(
    rf"(?r)(?<!\w)(?P<negation>(?:không|chưa|chẳng) (?:hề |phải (?=$))?)?(?P<modals>{_MODALS})"
)
# What these become after "không".
_RECAST = (("có thể ", "thể "), ("rất ", ""), ("đang ", ""), ("vừa ", ""), ("sắp ", ""))


def _negate(sentence: str, verb: int) -> str | None:
    before = _BEFORE_VERB.match(sentence, 0, verb)
    if not before or not before.start():
        return None
    head, modals, rest = sentence[: before.start()], before["modals"], sentence[verb:]
    if before["negation"]:
        return f"{head}{'có ' if modals.startswith('thể') else ''}{modals}{rest}"
    for plain, negated in _RECAST:
        modals = modals.replace(plain, negated)
    return f"{head}{'không phải' if rest.startswith('là ') else 'không'} {modals}{rest}"


DENIAL = Denial(
    negate=_negate,
    subordinates="để|khi|nếu|vì|rằng|nhằm|mà|dù",
    antonyms=(
        ("tăng", "giảm"),
        ("mở cửa", "đóng cửa"),
        ("thắng", "thua"),
        ("mua", "bán"),
        ("chấp nhận", "từ chối"),
        ("cho phép", "cấm"),
        ("bắt đầu", "kết thúc"),
        ("ủng hộ", "phản đối"),
        ("mở rộng", "thu hẹp"),
        ("thành công", "thất bại"),
        ("nới lỏng", "siết chặt"),
        ("tăng cường", "cắt giảm"),
        ("xuất khẩu", "nhập khẩu"),
    ),
)
