"""Thai."""

from language.packs.th.rhetoric import RHETORIC
from language.packs.schema import Pack
from language.packs.th.asking import ASKING
from language.packs.th.lexicon import LEXICON

PACK = Pack(why_template="ทำไม{}", lexicon=LEXICON, asking=ASKING, rhetoric=RHETORIC)
