"""How questions are asked in Vietnamese. Patterns match the message after its accents are restored."""

from language.packs.schema import Asking, whole_words
from language.packs.vi.accents import restore_accents
from language.patterns import compiled, loose

_STAFF = r"(?:ad|admin|shop|bạn|anh chị|anh|chị|em|mọi người|các bạn|bot|tổng đài|bên mình|quý công ty|nhà mình)"
_ME = r"(?:tôi|mình|em|tớ|tui|anh|chị|cháu|con)"
# Strict, as "vay" is a loan and "the" may be a card.
_PARTICLE = (
    r"(?:(?<!như |vì |do )vậy|(?<!như |thay |ưu |vì |tư |lợi )thế|ạ|à|a|á|nhỉ|nhi|nhé|nha|hả|hở|ha|ta|nè|vậy trời|hen"
    r"|ơi|oi|chứ|(?<=vậy |thế )(?:trời|nhà|này|kìa))"
)
_END = rf"(?=(?: (?:{_PARTICLE}|vay|the|đây|{_STAFF}))* ?(?:[,.;:!?]|$))"
_START = r"(?<=^|[,.;:!?] ?)"
_REASON = r"(?:lý do|lí do|nguyên nhân|nguyên do)"
_MAKES = (
    r"(?:(?:đã |có thể |lại )?(?:khiến(?: cho)?|làm(?: cho)?|dẫn (?:đến|tới)(?: việc)?|gây(?: ra| nên)?"
    r"(?: việc| tình trạng)?))"
)
_THEN = rf"(?: (?:mà|{_MAKES}))?(?: lại)?"
_OF = rf"(?: (?:của việc|của|cho việc|cho|mà|{_MAKES}))?"


def _words(pattern: str) -> str:
    return loose(rf"\b(?:{pattern})\b")


def _last(pattern: str) -> str:
    """Words that end their clause, but for particles."""
    return _words(pattern) + _END


CHAT_SPELLING = whole_words(
    {
        r"(?<!\d ?)(?:k|kh)|ko|khg|hok|hk|khum|hem(?=\W*$)|hông(?<!(?:bên|đau|eo) hông)|kô|k0": "không",
        r"[dđ]c|[dđ]k(?<=(?:không|ko|k) [dđ]k)": "được",
        r"[dđ]k|[dđ]ky|[dđ]ki": "đăng ký",
        r"(?-i:z|v|zị|dz|zậy|zay|dzậy|dzay|dị(?= ?[?.]|$)|vại)": "vậy",
        r"(?-i:j|ji)": "gì",
        r"(?-i:r|rùi|rui(?! ro)|òi)": "rồi",
        r"(?-i:mk|mik|mh)(?<!(?:đổi|doi|quên|quen|nhập|nhap|sai|lại|lai) mk)": "mình",
        r"mk": "mật khẩu",
        r"(?<!\d ?)(?-i:t)": "tôi",
        r"(?-i:e)": "em",
        r"(?-i:tk)|tkhoan": "tài khoản",
        r"stk": "số tài khoản",
        r"s[dđ]t": "số điện thoại",
        r"(?-i:[dđ]t)": "điện thoại",
        r"(?-i:ck)": "chuyển khoản",
        r"(?-i:vs)": "với",
        r"ntn": "như thế nào",
        r"bn|bnhiu|bnhieu|bao nhiu|(?<!bao |bấy |bay )nhiêu": "bao nhiêu",
        r"(?-i:ts|tsao)|^ts|^tsao|tại s|tai s": "tại sao",
        r"(?<!\d ?)(?-i:s)|^s(?= )|sao+|seo(?= (?:lại|lai|không|mà))": "sao",
        r"(?-i:lm)": "làm",
        r"(?-i:sp)": "sản phẩm",
        r"(?-i:nv)": "nhân viên",
        r"(?-i:km)(?<!\d ?km)": "khuyến mãi",
        r"(?-i:cx|cg)": "cũng",
        r"(?-i:ms)": "mới",
        r"(?-i:đag|dag|đg)": "đang",
        r"(?-i:trc)": "trước",
        r"(?-i:ng)": "người",
        r"(?-i:mn)": "mọi người",
        r"bik|bít(?<=(?:không|ko|k) bít)": "biết",
        r"wa|wá": "quá",
        r"hnay": "hôm nay",
        r"hqua": "hôm qua",
        r"tks|thanks|thank": "cảm ơn",
    }
)


def _declarative(question_words: str, clause: str) -> str:
    """Drop the "không" that closes a polite frame: "bạn có thể giải thích tại sao ... không?"."""
    closing = _words(r"(?<!\b(?:thì|lúc|mà|lại|là|bằng|hàng|tay|số) )(?:được )?không") + "$"
    return compiled(closing).sub("", clause).strip() if "sao" in question_words else clause


ASKING = Asking(
    chat_spelling=CHAT_SPELLING,
    greeting=loose(
        rf"\b(?:(?:xin |kính |{_ME} )?chào(?: {_STAFF})?(?: ạ)?|{_STAFF} ơi|(?:alo+|hello|hi|hey)(?: {_STAFF}(?=,))?|ủa"
        rf"|trời ơi"
        rf"|(?:{_STAFF} )?(?:làm ơn |vui lòng |xin )?cho (?:{_ME} )?hỏi(?: (?:chút|xíu|tí|cái|với|thăm|là|ạ))*|xin hỏi"
        rf"|{_ME} (?:muốn|xin) hỏi(?: là)?|xin lỗi(?=,)|làm ơn)\b"
    )
    + r"|\b(?:dạ|ơ|ê)\b",
    sign_off=loose(
        rf"\b(?:(?:{_ME} |xin )?c(?:ả|á)m ơn(?: {_STAFF})?(?: nhiều)?|{_STAFF} ơi"
        rf"|(?<=[,.?!] )(?:(?:mong|nhờ) {_STAFF} )?(?:giúp|hỗ trợ|kiểm tra giúp|giải thích giúp|xem giúp)(?: {_ME})?"
        rf"(?: với)?"
        rf"|giúp {_ME} với|hu ?hu)(?: (?:ạ|nhé|nha))?"
    ),
    preamble=loose(
        rf"\b(?:(?:{_ME} )?(?:không hiểu|không biết|không rõ|chẳng hiểu|thắc mắc|muốn biết|(?:bạn |ai )?có biết"
        rf"|đang thắc mắc)(?: là)?"
        rf"|(?:{_STAFF} )?(?:có thể |hãy |vui lòng |xin )?(?:giải thích(?: (?:giúp|giùm|cho)(?: {_ME})?)?"
        rf"|cho (?:{_ME} )?biết))"
        rf"(?=,? (?:tại sao|vì sao|sao|{_REASON})\b|$)|{_START}(?:vậy thì|thế thì|vậy|thế)(?= (?:tại sao|vì sao)\b)"
    )
    + rf"|{_START}(?:vậy|thế|mà|nhưng|ủa)(?= sao\b|$)",
    particles=rf"\b(?:{_PARTICLE}|(?<=\b(?:vậy|thế|ạ|hả) )(?:{_STAFF}|ban)|ad|admin|^shop|vay (?:shop|ad)|^vay|^the)",
    why=(
        _last(r"(?:là )?(?:(?:tại|vì|do) )?sao (?:lại )?(?:như |bị )?(?:vậy|thế|kỳ vậy|kì vậy|lạ vậy|thế này)"),
        _words(
            rf"(?:có thể )?(?:(?:là|có) )?(?:(?:vì|do|bởi|tại|với|bởi vì|từ) )?(?:những |các )?{_REASON}(?: chính)?"
            rf"(?: có thể)?(?: là)? (?:gì|nào|chi|do đâu|vì sao|tại sao|từ đâu|ở đâu|vì đâu|sao){_THEN}"
        ),
        _words(
            r"(?:là )?(?<!\b(?:các|những|một|muôn) )(?:tại vì|bởi vì|tại làm|vì làm|tại|vì|do|bởi|cớ) sao"
            r"(?: mà)?(?: lại)?"
        ),
        _words(
            r"(?:có thể |thường )?(?:là )?(?:(?:do|vì|bởi) (?:những )?(?:đâu|(?:cái |điều |lẽ |cớ |lỗi )?(?:gì|nào))"
            r"|(?:hà )?cớ gì|mắc (?:mớ )?gì|(?:thì )?(?:liên quan|có|làm) gì(?= mà (?!không|được)))" + _THEN
        ),
        _words(rf"đâu là (?:những |các )?(?:{_REASON}|mục đích)(?: chính)?{_OF}"),
        _words(rf"(?:những |có )?(?:điều gì|cái gì|yếu tố nào|chuyện gì|gì) {_MAKES}"),
        _words(rf"(?:những |các )?(?:{_REASON}|mục đích)(?: chính)?{_OF} (?P<keep>.+?) là (?:gì|do đâu|vì sao|sao)"),
        _words(
            r"(?:là )?(?:(?:để|nhằm) (?:làm )?(?:cái )?(?:gì|chi)|làm chi|chi(?= vậy)"
            r"|(?:(?:nhằm|với|vì|để|cho|có) )?mục đích (?:là )?gì)"
        ),
        # "Phải làm gì" asks what to do; after any other verb's object, "làm gì" asks what for.
        _last(rf"(?<=(?:\S+ ){{3}})(?<!\b(?:phải|cần|nên|thì|sẽ|được|thể|giờ|biết|(?<!của |cho ){_ME}|bạn) )làm gì"),
        _last(
            r"(?:(?:thế|vậy|như vậy|thế này) )?là (?:làm |bị )?(?:sao|lỗi gì|bị gì)|làm ăn (?:kiểu gì|gì|thế nào)"
            r"|gì (?:kì|kỳ)"
        ),
        _words(r"(?<=\w )gì(?= mà )|^ai cho"),
        _words(r"(?:là )?bị (?:làm sao|sao|gì|lỗi gì)(?: mà)?"),
        _words(rf"^{_REASON}{_OF}"),
        _words(
            r"(?<!\b(?:làm|ra|thì|phải|tính|biết|xử lý|kiểu|dùng) )sao(?! (?:để|cho|đây)\b)(?: mà)?(?: lại)?"
            r"|(?<=thì )sao(?= (?:phải|lại|không|vẫn|bị)\b)(?: lại)?|làm sao (?:mà|lại)(?: lại)?|why"
        ),
    ),
    fact=_words(
        r"gì|bao (?:nhiêu|lâu|giờ|xa|lớn)|ra sao|(?:làm|thì|phải|tính|kiểu|xử lý|dùng) sao|sao (?:để|đây)|nào|đâu"
    )
    + r"|\b(?:mấy|(?-i:ai|Ai))\b",
    yes_no=(
        _last(r"(?:có phải|phải chăng|có đúng)(?: là)? (?P<keep>.+?)(?: (?:hay |phải |đúng )?không)?"),
        _last(r"(?:phải|đúng) không|(?<!\b(?:thì|lúc|khi) )(?:hay |hay là )?(?:không|chưa)|chứ"),
        _words(r"^liệu"),
    ),
    idioms=_words(
        # Star and copy.
        r"(?<!(?:tại|vì) )sao (?:kê(?! khai)|chép|lưu(?! (?:lượng|trữ))|y|thưởng|hỏa|hoả|kim|mộc|thổ|thủy|thuỷ|chổi)"
        r"|(?:bản|ngôi|hạng|dấu|tích|số|điểm|chấm|gắn|siêu|dù|không|chẳng|có|chả) sao(?! (?:lại|vẫn|bị|tôi|mình|em)\b)"
        r"|(?<!(?:tháng|ngày|lần|thứ|số) )(?:[1-7]|một|hai|ba|bốn|năm) sao(?! (?:lại|vẫn|tôi|mình|em)\b)"
        # After a negation, or before "cũng", a question word means "any" or "every".
        r"|(?<=\b(?:không|chưa|chẳng|chả) (?:(?!thì|làm sao)\w+ ){0,4})"
        r"(?<!\b(?:là|để|làm|do|vì|bị|ở|lý do|mục đích|nguyên nhân|lẽ|thế|khi) )(?:gì|nào|đâu|ai|bao giờ)"
        r"|(?<!\b(?:do|vì|lý do|nguyên nhân) )(?:gì|nào|đâu|ai|bao nhiêu|bao lâu)(?= (?:\w+ ){0,6}cũng)|đâu có"
        r"|có \w+ (?:gì )?đâu"
        r"|(?<=\b(?:có|còn) (?:\w+ ){0,4})(?:gì|nào|ai|mấy)(?= (?:\w+ ){0,5}không(?: \w+)?\W*$)"
        r"|(?<=(?:được|trừ|còn|nhận) có )mấy|mấy(?= (?:chục|trăm|\w+ (?:nay|rồi|liền|trước|qua|mà|trời)))"
    ),
    declarative=_declarative,
    restore_accents=restore_accents,
)
