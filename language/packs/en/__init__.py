"""English."""

from language.packs.en.asking import ASKING
from language.packs.en.chat import CHAT
from language.packs.en.filing import FILING
from language.packs.en.lexicon import LEXICON
from language.packs.en.replies import REPLIES
from language.packs.en.rhetoric import RHETORIC
from language.packs.schema import Pack

PACK = Pack(
    why_template="Why is it that {}?",
    lexicon=LEXICON,
    asking=ASKING,
    rhetoric=RHETORIC,
    replies=REPLIES,
    chat=CHAT,
    filing=FILING,
)
