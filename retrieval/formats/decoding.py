"""From bytes to text."""

from __future__ import annotations

import re
import unicodedata

from charset_normalizer import from_bytes

from models.errors import VisaoError

_CODE_PAGES = ["cp1252", "cp1258", "cp874"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(content: bytes) -> str:
    """NFC text with LF line ends."""
    # Left to guess freely, the library takes some UTF-8 for a code page, and dense markup for Chinese in UTF-16.
    is_utf8 = content.decode(errors="ignore").encode() == content
    candidates = _WIDE if b"\0" in content else ["utf_8"] if is_utf8 else _CODE_PAGES
    decoded = from_bytes(content, cp_isolation=candidates, threshold=0.5).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise VisaoError("it is not text; save it as UTF-8")
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
