"""Conversation in Vietnamese."""

from language.packs.chat_schema import Alarms, Chat, Secrets, Shortcuts

_ME = r"(?:tôi|mình|em|e|t|tui|mk|mik|anh|chị|tớ)"
_NOT = r"(?:không|ko|k|kh|hok|chưa|chẳng)"

_SECRETS = Secrets(
    codes=r"mã (?:xác (?:thực|nhận|minh)|bảo mật|bí mật|đăng nhập|kích hoạt|khôi phục|mở khóa|một lần|\d số|sms)",
    vague_codes="mã",
    messages="tin nhắn|tn",
    card_checks=r"(?:mã|số) bảo mật|số (?:ở |phía |mặt )*sau(?: thẻ)?",
    passwords="mật khẩu|mật mã|mk|mkhau",
    documents=r"(?:số|mã) thẻ|thẻ(?<!the)|cccd|cmnd|cmt|căn cước|chứng minh(?: nhân dân| thư)?|hộ chiếu|định danh"
    r"|bằng lái|gplx|mã số thuế|mst|bhxh|bhyt",
    numbers="số|là",
    links=rf"là|của|{_ME}|số|mã|đây|này|nè|mới|cũ|vừa|đã|nhận|được|đc|gửi|về|thành|sang|nhập|thẻ|ví|công dân|tín dụng"
    r"|atm|app|tài khoản|tk|ạ",
    owning="là",
    typing="nhập|gõ|bấm|điền",
    lists="và|hoặc|rồi|với",
    digits="không|một|hai|ba|bốn|năm|sáu|bảy|tám|chín",
    # Pin is a battery too, of so many mAh.
    harmless=r"lỗi|đơn(?: hàng)?|vận đơn|giao dịch|gd|đặt (?:chỗ|phòng|vé)|vé|hợp đồng|hồ sơ|khách hàng|kh|tham chiếu"
    r"|giảm giá|khuyến mãi|ưu đãi|bưu (?:điện|chính)|vạch|sản phẩm|đuôi|sđt|điện thoại|chuyển(?: khoản)?|ck|rút|nạp|trừ"
    r"|thanh toán|số tiền|số dư(?: còn)?|hạn mức|trên|dưới|tháng|năm(?= (?:19|20)\d\d)"
    r"|(?<!mã )pin(?= (?:[2-6][05]00|[1-3]0000)(?!\d))",
    units=r"đ|đồng|vnđ|nghìn|ngàn|triệu|tr|tỷ|củ|lần|điểm|xu|giây|phút|ngày",
)

_THINGS = r"(?:thẻ|tài khoản|tk|ví|acc|nick|sim|mật khẩu|thông tin|cccd|căn cước|tiền)"
_ALARMS = Alarms(
    reports=r"bị (?:\w+ ){0,2}?(?<!(?:nghi|báo|cờ|ngờ|là|cho|coi|vì|do|dấu) )(?:lừa(?: đảo)?|hack|scam"
    r"|chiếm(?= (?:đoạt|quyền|mất|rồi|tài khoản))|rút sạch"
    r"|(?:đánh|ăn|lấy|mất) (?:cắp|trộm)|trộm|cướp|móc túi|rút trộm|giả mạo|mạo danh|tống tiền|đe dọa|đe doạ|quấy rối"
    r"|sàm sỡ|hành hung|điện giật|giật điện|ngộ độc|thương|lộ (?:mã|otp|mật khẩu|thông tin))"
    r"|(?:ai đó|có (?:người|ai|đứa|kẻ)|người lạ|kẻ gian|kẻ xấu|đứa nào) (?:\w+ ){0,2}?(?:hack|chiếm|giả (?:mạo|danh)"
    r"|mạo danh"
    rf"|tự xưng|lừa|(?:rút|lấy|dùng|sử dụng|đăng nhập|vào|đổi|quẹt|xài) (?:\w+ ){{0,2}}?{_THINGS})"
    r"|(?:giao dịch|gd|khoản (?:trừ|chi)|đăng nhập) (?:lạ(?<!la)|trái phép"
    rf"|(?:\w+ ){{0,4}}?(?:{_NOT} phải (?:do |của )?{_ME}"
    rf"|{_ME} {_NOT} (?:hề )?(?:thực hiện|làm)))|{_ME} {_NOT} (?:hề )?thực hiện (?:giao dịch|gd)"
    rf"|{_NOT} phải (?:do )?{_ME} (?:quẹt|rút|chuyển|mua|thực hiện|làm|đặt)"
    rf"|(?:báo cáo|tố cáo|trình báo|muốn báo) (?:\w+ ){{0,2}}?(?:lừa đảo|gian lận)|(?:bị|làm|{_ME}|vừa) (?:mất|rơi) thẻ"
    r"|lỡ (?:đưa|cho|đọc|gửi|cung cấp|bấm|nhấn|nhập) .{0,25}(?:otp|mật khẩu|link lạ|link giả)"
    r"|cho (?:kẻ|bọn|đứa) lừa đảo|bốc (?:cháy|khói)|(?:đang|bị) cháy(?<!chay)|cháy nhà|phát nổ|tóe lửa|toé lửa"
    r"|chập điện|mùi (?:gas|ga|khét)|rò (?:rỉ )?(?:gas|ga|điện)|dây điện (?:bị )?(?:đứt|rơi)|khó thở|đau ngực|bất tỉnh"
    r"|co giật|sốc phản vệ|uống quá liều|(?:muốn|định) (?:tự tử|tự sát)|(?:gặp|bị) tai nạn|đang gặp nguy hiểm"
    r"|kẹt trong thang máy|tài xế (?:\w+ )?(?:say|đe dọa|dọa|đánh|quấy rối|sàm sỡ)",
    suppositions=rf"nếu|lỡ như|giả sử|trường hợp|(?<!sau )khi|tránh|phòng chống|để {_NOT}|khỏi|{_NOT}(?= bị)|bồi thường"
    r"|chi trả",
)

_SHORTCUTS = Shortcuts(
    variations=(
        r"(?:(?:thế|vậy|ok|à|ủa),? )*(?:còn )?(?P<part>.+?) thì (?:sao|thế nào|như thế nào|ra sao)(?: \w+){0,2}",
        # Typed without accents, "thế còn" may be read as "thẻ còn".
        r"(?:(?:thế|thẻ|vậy|ok|à|ủa),? )*còn (?P<part>.+?)(?: (?:ạ|nữa|nhỉ|vậy))*",
        r"(?P<part>.+?) (?:có )?(?:cũng )(?:vậy|thế)(?: (?:à|hả|không|ạ|sao))*",
    ),
    clauses=r"(?<!^nếu .*)(?:sao|bị|mà|không|bao nhiêu|bao lâu|gì|đâu|nào|chưa)|,",
    pronouns="(?:cái|việc|điều|chuyện|khoản|lỗi|phí|mã) (?:đó|đấy|này|ấy)|nó",
    stand_ins="loại|cái|nếu|với|là",
    vague=r"bao (?:lâu|nhiêu|giờ)|(?:mất|tốn) tiền(?= không)|mất|tốn|phí|(?<=nhiêu )tiền|miễn phí|có|không|chưa|làm|sao"
    r"|thế nào|như|phải|cần|giờ|bây giờ|cách|khắc phục"
    r"|xử lý|sửa|lấy|khi nào|mấy ngày|xong|hết|tiếp|theo|chờ|đợi|ở đâu|em|bạn|shop|ad|tránh|lâu|mới|bình thường|ta|nha",
)

CHAT = Chat(
    secrets=_SECRETS,
    alarms=_ALARMS,
    shortcuts=_SHORTCUTS,
    instructions=r"hãy|vui lòng|(?:bạn|quý khách|anh chị|anh/chị|quý vị|khách hàng|sinh viên) (?:chỉ cần|nên|cần|cứ|thử"
    r"|vẫn có thể|có thể (?:\w+ ){1,3}lại)|^(?:xin(?! (?:lỗi|cảm|lưu ý))|nên|thử|cách (?:khắc phục|xử lý))"
    r"|^(?:để|muốn) (?:\w+ ){1,2}(?:lại|khóa|phục)",
    asides=r"^(?:ngoài ra|riêng|lưu ý|mọi thắc mắc)|không thể",
)
