"""What a page draws, in the order that its producer wrote it.

PDFium's own text sorts each line from left to right and guesses at spaces, which scatters and repeats Thai marks.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from ctypes import c_float, c_uint, create_string_buffer
from dataclasses import dataclass, field
from math import atan2, degrees, hypot
from typing import Any

from pypdfium2 import PdfMatrix, PdfPage, raw

Box = tuple[float, float, float, float]  # left, bottom, right, top
Glyph = tuple[str, float, float]  # a character, and its left and right edges
Handle = Any

_BOLD_NAME = re.compile(rb"bold|black|heavy|demi|cmbx|-medi\b", re.IGNORECASE)
_HYPHENS = {0x02: "-", 0xFFFE: "-", 0x00: "\ufffd"}  # PDFium's own marks for a hyphen at a line's end
_MAX_FORM_DEPTH = 15
_SKEW_DEGREES = 10  # an OCR layer follows its scan's slant
_WHITE = 250


@dataclass(frozen=True, slots=True)
class Stroke:
    """The glyphs of one drawing command."""

    glyphs: list[Glyph]
    baseline: float
    size: float
    bold: bool


@dataclass(slots=True)
class Drawing:
    frame: Box
    strokes: list[Stroke] = field(default_factory=list)
    shapes: list[Box] = field(default_factory=list)
    images: list[Box] = field(default_factory=list)


def read_drawing(page: PdfPage) -> Drawing:
    """Turned so that most text runs left to right. Other text, such as a watermark, is left out."""
    characters = _characters(page)
    objects = [(handle, kind, outer, _matrix(handle, outer)) for handle, kind, outer in _objects(page.raw)]
    directions: Counter[int] = Counter()
    for handle, _, _, matrix in objects:
        directions[round(_angle(matrix) / 90) * 90 % 360] += len(characters.get(bytes(handle), ()))
    turn = max(directions, key=directions.__getitem__, default=0)
    upright = PdfMatrix().rotate(turn)
    drawing = Drawing(upright.on_rect(*page.get_bbox()))
    for handle, kind, outer, _ in objects:
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            drawing.images.append(outer.multiply(upright).on_rect(*_bounds(handle)))
        elif kind != raw.FPDF_PAGEOBJ_TEXT and not _is_white(handle):
            drawing.shapes.append(outer.multiply(upright).on_rect(*_bounds(handle)))
    bold_fonts: dict[bytes, bool] = {}
    last_span = None
    for handle, kind, outer, matrix in objects:
        if kind != raw.FPDF_PAGEOBJ_TEXT or abs((_angle(matrix) - turn + 180) % 360 - 180) > _SKEW_DEGREES:
            continue
        own = characters.get(bytes(handle), [])
        boxes = [(text, upright.on_rect(*box)) for text, box in own] if turn else own
        left, baseline = upright.on_point(matrix.e, matrix.f)
        span, size = _actual_text_span(handle), _size(handle, matrix)
        if span and span == last_span:
            # A cluster of glyphs gives its text once for all, and PDFium may repeat that for each of them.
            drawing.strokes[-1].glyphs.append(("", left, outer.multiply(upright).on_rect(*_bounds(handle))[2]))
        elif (own or _is_space(handle)) and _is_seen(handle, left, baseline, drawing):
            # A browser draws again, clipped away, what reaches over from the page before. One look does for a line.
            if not (drawing.strokes and drawing.strokes[-1].baseline == baseline) and _is_clipped(handle):
                continue
            glyphs = [(text, left, boxes[-1][1][2]) if span else (text, box[0], box[2]) for text, box in boxes]
            drawing.strokes.append(Stroke(glyphs or [(" ", left, left)], baseline, size, _is_bold(handle, bold_fonts)))
            last_span = span
    return drawing


def _characters(page: PdfPage) -> dict[bytes, list[tuple[str, Box]]]:
    """By the object that draws them."""
    found = defaultdict(list)
    text_page = page.get_textpage()
    handle, box = text_page.raw, raw.FS_RECTF()
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code <= 0x20 and raw.FPDFText_IsGenerated(handle, index):
            continue
        unknown = code > 0x10FFFF or raw.FPDFText_HasUnicodeMapError(handle, index) == 1
        text = "\ufffd" if unknown else _HYPHENS.get(code) or chr(code)
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        found[bytes(raw.FPDFText_GetTextObject(handle, index))].append(
            (text, (box.left, box.bottom, box.right, box.top))
        )
    return found


def _objects(page: Handle) -> Iterator[tuple[Handle, int, PdfMatrix]]:
    """Each with its kind and the matrix of the forms around it."""

    def within(handles: Iterator[Handle], outer: PdfMatrix, depth: int) -> Iterator[tuple[Handle, int, PdfMatrix]]:
        for handle in handles:
            if (kind := raw.FPDFPageObj_GetType(handle)) != raw.FPDF_PAGEOBJ_FORM:
                yield handle, kind, outer
            elif depth < _MAX_FORM_DEPTH:
                inner = [raw.FPDFFormObj_GetObject(handle, at) for at in range(raw.FPDFFormObj_CountObjects(handle))]
                yield from within(iter(inner), _matrix(handle, outer), depth + 1)

    return within((raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page))), PdfMatrix(), 0)


def _matrix(handle: Handle, outer: PdfMatrix) -> PdfMatrix:
    own = raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFPageObj_GetMatrix(handle, own)
    return PdfMatrix.from_raw(own).multiply(outer)


def _angle(matrix: PdfMatrix) -> float:
    return degrees(atan2(matrix.b, matrix.a))


def _bounds(handle: Handle) -> Box:
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value


def _size(handle: Handle, matrix: PdfMatrix) -> float:
    size = c_float()
    raw.FPDFTextObj_GetFontSize(handle, size)
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (hypot(matrix.a, matrix.b) or 1)
    return max(1.0, round(float(abs(size.value) * height), 1))


def _is_space(handle: Handle) -> bool:
    _, bottom, _, top = _bounds(handle)
    return top - bottom < 0.01


def _is_bold(handle: Handle, known: dict[bytes, bool]) -> bool:
    """By the font's name, as the weight that PDFium gives is a guess. A thickened outline stands in for bold too."""
    font = raw.FPDFTextObj_GetFont(handle)
    if bytes(font) not in known:
        name = create_string_buffer(256)
        raw.FPDFFont_GetBaseFontName(font, name, len(name))
        known[bytes(font)] = bool(_BOLD_NAME.search(name.value))
    return known[bytes(font)] or raw.FPDFTextObj_GetTextRenderMode(handle) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE


def _is_white(handle: Handle) -> bool:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    known = raw.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha)
    return bool(known) and (min(red.value, green.value, blue.value) >= _WHITE or not alpha.value)


def _is_seen(handle: Handle, x: float, y: float, drawing: Drawing) -> bool:
    """Invisible text counts only as the OCR of a picture, and white text only on a background."""

    def holds(box: Box) -> bool:
        return box[0] - 1 <= x <= box[2] and box[1] - 1 <= y <= box[3]

    if raw.FPDFTextObj_GetTextRenderMode(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        return any(map(holds, drawing.images))
    return holds(drawing.frame) and (not _is_white(handle) or any(map(holds, drawing.shapes + drawing.images)))


def _is_clipped(handle: Handle) -> bool:
    clip, origin = raw.FPDFPageObj_GetClipPath(handle), _matrix(handle, PdfMatrix())
    x, y = c_float(), c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        heights = []
        for segment in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
            heights.append(y.value)
        if heights and not min(heights) - 1 <= origin.f <= max(heights) + 1:
            return True
    return False


def _actual_text_span(handle: Handle) -> bytes | None:
    for index in range(raw.FPDFPageObj_CountMarks(handle)):
        mark = raw.FPDFPageObj_GetMark(handle, index)
        if raw.FPDFPageObjMark_GetParamValueType(mark, b"ActualText") == raw.FPDF_OBJECT_STRING:
            return bytes(mark)
    return None
