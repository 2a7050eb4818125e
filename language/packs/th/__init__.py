"""Thai."""

from language.packs.schema import Pack
from language.packs.th.lexicon import LEXICON

PACK = Pack(why_template="ทำไม{}", lexicon=LEXICON)
