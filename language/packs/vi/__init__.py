"""Vietnamese."""

from language.packs.schema import Pack
from language.packs.vi.asking import ASKING
from language.packs.vi.chat import CHAT
from language.packs.vi.filing import FILING
from language.packs.vi.lexicon import LEXICON
from language.packs.vi.replies import REPLIES
from language.packs.vi.rhetoric import RHETORIC

PACK = Pack(
    why_template="Tại sao {}?",
    lexicon=LEXICON,
    asking=ASKING,
    rhetoric=RHETORIC,
    replies=REPLIES,
    chat=CHAT,
    filing=FILING,
)
