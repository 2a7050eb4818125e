"""Thai."""

from language.packs.schema import Pack
from language.packs.th.asking import ASKING
from language.packs.th.chat import CHAT
from language.packs.th.filing import FILING
from language.packs.th.lexicon import LEXICON
from language.packs.th.replies import REPLIES
from language.packs.th.rhetoric import RHETORIC

PACK = Pack(
    why_template="ทำไม{}", lexicon=LEXICON, asking=ASKING, rhetoric=RHETORIC, replies=REPLIES, chat=CHAT, filing=FILING
)
