"""Reads content as a file of some name, and shows it as a customer would see it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from actions.readable import readable
from retrieval.blocks import split_blocks
from retrieval.formats import read_file
from retrieval.passages import outline

SAMPLES = Path(__file__).parent / "samples"


def read(name, content):
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, name)


def blocks(document):
    return [(each.kind, readable(each.span.of(document.text), document.source)) for each in split_blocks(document.text)]


def texts(document):
    return [text for _, text in blocks(document)]


def reasons(document):
    text = document.text
    return [(each.effect.of(text), each.reason.of(text)) for passage in outline(text)[1] for each in passage.relations]
