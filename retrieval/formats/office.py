"""The zip archive around a Word or Excel file."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

from models.errors import VisaoError

# XML takes about ten times its size in memory. A manual of 2,000 pages unpacks to about 30 MB.
MAX_UNPACKED_BYTES = 200_000_000
MAX_XML_BYTES = 60_000_000
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@contextmanager
def opened(content: bytes, suffix: str) -> Iterator[BytesIO]:
    """The file, once it is known to be of a readable size. Whatever goes wrong in reading it is named as damage."""
    if content.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise VisaoError("it is protected by a password; save a copy without one")
        raise VisaoError(f"it is in an old Office format; save it as {suffix}")
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = archive.infolist()
        xml = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
        for size, limit in ((xml, MAX_XML_BYTES), (sum(member.file_size for member in members), MAX_UNPACKED_BYTES)):
            if size > limit:
                raise VisaoError(f"it unpacks to {size:,} bytes and the limit is {limit:,}; split it")
        with warnings.catch_warnings(action="ignore"):  # of features that saving would lose
            yield BytesIO(content)
    except VisaoError:
        raise
    except Exception as error:  # the libraries raise a dozen kinds for a damaged file
        raise VisaoError(f"it is damaged, or is not a {suffix} file; open it and save it again") from error
