"""Thai and Vietnamese that a PDF or an old font has garbled: mend what is certain, and never quote the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from models.errors import VisaoError
from retrieval.documents import Document
from retrieval.formats.parts import PAGE_BREAK, Part, page_breaks, write

# Thai fonts keep shifted copies of these from U+F700 on.
_MENDED = {0xF700 + position: letter for position, letter in enumerate("ฐิีึื่้๊๋์่้๊๋์ญัํ็่้๊๋์ฺุู")}
_MENDED |= {0xFB00 + position: letters for position, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))}
_MENDED |= {0xF0E0: "→", 0xF0E8: "→", 0xF0AE: "→", 0xF0FC: "✓", 0xF0B7: "•"}  # Wingdings and Symbol
_TONE = "[\u0e48-\u0e4b]"
_REPAIRS = [
    (re.compile(pattern), mended)
    for pattern, mended in (
        (" +(?=[\u0e30\u0e31\u0e33-\u0e3a\u0e47-\u0e4e])", ""),
        (f"\u0e4d({_TONE}?) ?[\u0e32\u0e33]", "\\1\u0e33"),
        (f"\ufffd({_TONE}?)\u0e33", "\\1\u0e33"),
        # No word begins with า: Word writes a space for the ring of ำ.
        (f"(?<=[ก-ฮ])(?: ({_TONE})|({_TONE}?) )\u0e32", "\\1\\2\u0e33"),
        ("(?<=\u0e33)\u0e32", ""),
        (f"({_TONE})([\u0e31\u0e34-\u0e39])", "\\2\\1"),
        ("(?<=[เ-ไ]) (?=[ก-ฮ])", ""),
    )
]
_UNKNOWN_GLYPH = re.compile(r"[\ufffd\ue000-\uf8ff]")
_ICON = re.compile(r"(?<!\S)[\ue000-\uf8ff](?!\S)")
_LEGACY_WORD = re.compile(
    r"[aeouyöô][øùûïäåëü]|[aeuy][âõ]|oâ|^ñ[a-zöô]|[b-y]ö"  # VNI
    r"|[a-z][¨©ª«¬µ¶¸¹×Ø÷ÇÈÊËÎÏÑÖÞß]|[§®¨ª«¬][a-zµ¸¹]"  # TCVN3
)
_SPLIT_SYLLABLE = re.compile(
    r"(?<!\S)(?:[bcdđghklmnpqrstvx]{1,3} [\u1ea0-\u1ef9ươ]|[\u1ea0-\u1ef9] (?:ng|nh|ch|[cmnptiu])\b)"
)
_LEGACY_SHARE = 0.15  # of a text's words; about half of them show it, and next to none in any other language
_SPLIT_SHARE = 0.08
_LEAST_SIGNS = 2
_LEAST_SARA_AM = 6  # with no า at all, in a language where า is several times as common
_MOSTLY = 0.5
_REMEDY = "index the original, saved with a Unicode font"


def mend(text: str) -> str:
    text = _ICON.sub("", text.translate(_MENDED))
    if not text.isascii():
        for pattern, mended in _REPAIRS:
            text = pattern.sub(mended, text)
    return text


def damage_in(text: str) -> str | None:
    if text.isascii():
        return None
    words = text.split()
    if _UNKNOWN_GLYPH.search(text) or (text.count("\u0e33") >= _LEAST_SARA_AM and "\u0e32" not in text):
        return "its font does not say which letters it draws"
    if sum(bool(_LEGACY_WORD.search(word)) for word in words) >= max(_LEAST_SIGNS, _LEGACY_SHARE * len(words)):
        return "it is in an old VNI or TCVN3 font"
    if len(_SPLIT_SYLLABLE.findall(text)) >= max(_LEAST_SIGNS, _SPLIT_SHARE * len(words)):
        return "its Vietnamese syllables are split"
    return None


def write_undamaged(parts: Sequence[Part], *, paged: bool) -> Document:
    """Leaves out each garbled part and says so. A file that is mostly garbled is refused."""
    kept: list[Part] = []
    causes: dict[str, list[int]] = {}
    page, whole, lost = 1, 0, 0
    for part in _mended(parts):
        text = " ".join((part.text, *part.cells))
        page += text.count(PAGE_BREAK)
        whole += len(text)
        if cause := damage_in(text):
            causes.setdefault(cause, []).append(page)
            lost += len(text)
        kept.append(Part("paragraph", page_breaks(text)) if cause else part)
    if lost > _MOSTLY * whole:
        raise VisaoError(f"its text is garbled, as {next(iter(causes))}; {_REMEDY}")
    omissions = tuple(
        f"text{f' on {page_list(pages)}' if paged else ''} was left out, as {cause}; {_REMEDY}"
        for cause, pages in causes.items()
    )
    return replace(write(kept, paged=paged), omissions=omissions)


def _mended(parts: Sequence[Part]) -> Iterator[Part]:
    return (replace(part, text=mend(part.text), cells=tuple(map(mend, part.cells))) for part in parts)


def page_list(pages: Sequence[int]) -> str:
    """Such as "pages 2, 5-7"."""
    own = set(pages)
    firsts = sorted(page for page in own if page - 1 not in own)
    lasts = sorted(page for page in own if page + 1 not in own)
    runs = (str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
    return f"page{'s' if len(own) > 1 else ''} {', '.join(runs)}"
