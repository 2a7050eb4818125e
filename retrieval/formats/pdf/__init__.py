"""A PDF holds only glyphs at places. This finds its lines, then its paragraphs, lists and tables."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from threading import Lock

import pypdfium2
from pypdfium2 import raw

from models.errors import VisaoError
from retrieval.documents import Document
from retrieval.formats.damage import page_list, write_undamaged
from retrieval.formats.pdf.flow import parts_of
from retrieval.formats.pdf.lines import Page, read_page
from retrieval.formats.pdf.margins import without_margins
from retrieval.formats.pdf.order import in_reading_order

MAX_PAGES = 2000
_PDFIUM = Lock()  # it is not thread-safe


def read_pdf(content: bytes) -> Document:
    pages = _pages(content)
    scans = [number for number, page in enumerate(pages, 1) if page.is_scan]
    remedy = "run OCR on it, or index the original"
    if not any(page.lines for page in pages if not page.is_scan):
        raise VisaoError(f"it has no text, only scans or drawings ({page_list(range(1, len(pages) + 1))}); {remedy}")
    lines = [line for page in without_margins(pages) for line in in_reading_order(page)]
    document = write_undamaged(list(parts_of(lines)), paged=True)
    unread = [f"scans were left out ({page_list(scans)}); {remedy}"] if scans else []
    return replace(document, omissions=(*unread, *document.omissions))


def _pages(content: bytes) -> list[Page]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise VisaoError(f"it has {len(pdf):,} pages and the limit is {MAX_PAGES:,}; split it")
            return [read_page(pdf, number) for number in range(len(pdf))]
    except (pypdfium2.PdfiumError, ValueError, OverflowError) as error:  # the last two for infinite coordinates
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise VisaoError("it is encrypted; save a copy with no password") from error
        raise VisaoError("it is damaged, or is not a PDF; export it again") from error
