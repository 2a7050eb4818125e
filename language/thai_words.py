"""Thai word segmentation. Its dictionary takes most of a second to load, so it loads on first use."""

import os

# newmm slows down on long ambiguous runs. Its safe mode cuts them, and copies the rest of the text at each cut.
MAX_RUN_CHARS = 2000


def thai_words(run: str) -> list[str]:
    """The words of `run`, which join to give it back."""
    # The dictionary ships in the package; without this, PyThaiNLP makes a data folder in the user's home.
    os.environ.setdefault("PYTHAINLP_READ_ONLY", "1")
    from pythainlp.tokenize.newmm import segment

    pieces = (run[start : start + MAX_RUN_CHARS] for start in range(0, len(run), MAX_RUN_CHARS))
    return [word for piece in pieces for word in segment(piece, safe_mode=True)]
