"""One folder of data a language. Shared code reads a pack and never branches on a language code."""

from collections.abc import Mapping

from language.packs import en, th, vi
from language.packs.schema import Pack

PACKS: Mapping[str, Pack] = {"vi": vi.PACK, "en": en.PACK, "th": th.PACK}

__all__ = ["PACKS", "Pack"]
