"""From bytes to text."""

from __future__ import annotations

import re
import unicodedata

from charset_normalizer import from_bytes

from models.errors import VisaoError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1258", "cp874"]


def decode(content: bytes) -> str:
    """NFC text with LF line ends."""
    decoded = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise VisaoError("it is not text; save it as UTF-8")
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
