"""The texts that Visao ships. `actions.wording.Wording` gives them as an installation has set them."""

from collections.abc import Mapping

from language.packs import PACKS
from language.packs.reply_schema import Replies

REPLIES: Mapping[str, Replies] = {language: pack.replies for language, pack in PACKS.items()}


def known_language(tag: str | None) -> str:
    """The language to speak to someone whose device says `tag`, such as "vi-VN", before they have written."""
    code = (tag or "").partition("-")[0].strip().lower()
    return code if code in REPLIES else "en"
