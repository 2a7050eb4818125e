"""How Vietnamese gives reasons."""

from language.packs.schema import Rhetoric, Shape, cues
from language.packs.vi.denial import DENIAL

_REASON = r"(?:nguyên nhân|lý do|lí do|nguyên do)"
_MAIN = r"(?: (?:chính|chủ yếu|thường gặp|phổ biến|trực tiếp|sâu xa|khác|đầu tiên|thứ \w+|đơn giản)(?: nhất)?)?"
# These adverbs are also the second half of common words: "tài chính", "địa chỉ", "bất thường".
_NOT_WORD_END = (
    r"(?<!\b(?:tài|hành|đảo|bưu|địa|tên|thẻ|bản|ngành|cổng|khoản|chứng|đình|tín|bất|bình|thông|bồi|ngày|đồng) "
    r"(?=(?:chính|chỉ|thường|đều)\b))"
)
_OFTEN = rf"(?:{_NOT_WORD_END}(?:thường|chủ yếu|phần lớn|đa phần|có thể|có lẽ|một phần|chính|đều|hầu hết|chỉ|cũng) )?"
_MAY = rf"(?:{_NOT_WORD_END}(?:đã|sẽ|có thể|dễ|thường|cũng|đều|còn|càng) ){{0,2}}"
_THIS = (
    r"(?:(?:điều|việc|chuyện|cách|tình trạng|hiện tượng|lỗi) (?:này|đó|ấy)"
    r"|(?<!\b(?:đến|tới|vào|ở|tại|từ|trong|sau|trước|qua) )(?:đây|đó))"
)
_DO = r"(?<!\b(?:tự|lý|lí|nguyên|căn|nguồn|duyên) )do(?! (?:dự|thám|thái|đó|vậy|đâu)\b)"
# "Do" also names who does something: "phí do ngân hàng quy định".
_NOT_AGENT = (
    r"(?!(?: [^\s,;]+){1,7} (?:quy định|ban hành|cấp|phát hành|cung cấp|quản lý|quyết định|chi trả|chịu|thực hiện"
    r"|sản xuất|sáng lập|thành lập|sáng tác|đạo diễn|thiết kế|lãnh đạo|chỉ huy|đứng đầu|tổ chức|vận hành|đảm nhận"
    r"|chỉ định|đề xướng|khởi xướng|đề ra|điều hành|dẫn đầu|xây dựng|soạn thảo|công bố|khai thác|ấn định|làm chủ"
    r"|phụ trách|sáng chế|phát triển|tiến hành|chuyển tới|biên soạn|chủ trì|dẫn dắt|cầm đầu|đóng|viết)"
    r"(?:[,.;)]|$| (?:và|là|sẽ|được|có|không|thì|vào|năm|tại|ở|từ|với)\b))"
)
_SUBJECT = (
    r"(?:bạn|quý khách|khách(?: hàng)?|anh[ /]chị|chúng tôi|chúng ta|ta|mình|hệ thống|ứng dụng|người \w+|họ|ông|bà)"
)
# "Nên" is "should" after a subject or an adverb, and "become" after some verbs.
_SO = (
    rf"(?<=, |(?:\S+ ){{3}})(?<!\b(?:{_SUBJECT}|không|chỉ|cũng|vẫn|thì|có|rất|càng|đều|chưa|chẳng|là|mẹ|bệnh nhân|đó"
    r"|vậy|thế|nhất|tạo|làm|gây|dựng|viết|xây|hình thành) (?=nên (?!"
    rf"{_SUBJECT} |(?:không|phải|chưa|bị|sẽ|cần|mới|vẫn|thường|có thể|đã) )))(?<!\btrở )nên"
)
# "Để" is "leave", "put" or "let" after a subject or a modal, and before a place.
_IN_ORDER_TO = (
    r"(?<!\b(?:tốt nhất|duy nhất|cách|đủ|triệt|không|đừng|hãy|nên|cứ|phải|bị|đã|đang|vẫn|thể|chỗ|nơi|nếu|khi|vì|do|bạn"
    r"|khách|vui lòng|tránh|cơ hội|thời điểm|cam kết|hay) )để"
    r"(?! (?:lại|ý|quên|trống|ở|trong|ngoài|trên|dưới|nguyên|yên|mặc|lộ|ngỏ|bàn|tang|sẵn|riêng|chung|lâu|qua đêm"
    r"|đó|mất|lọt)\b)"
)
# Before a name or a short noun phrase, and with no comma, "bởi" is the "by" of a passive.
_NOT_BY = r"(?!(?<!, bởi|^bởi) (?:(?-i:\p{Lu})|(?:một|các|những|hai) |(?:[^\s,;]+ ){0,3}[^\s,;]+(?:[,;]|$)))"
_CHANGES = r"(?:giảm|tăng|chậm|hỏng|mất|sai|lệch|gián đoạn|thay đổi|nóng|tắc|biến đổi|suy \w+|rối loạn|hư|chết|dấy lên)"
# A time or a place that opens a sentence is no clause: what follows it starts afresh.
_SETTING = (
    r"^(?:(?:trong|sau|từ|đến|tới)(?! khi| lúc| trường)|năm|ngày|vào|tháng|mùa|thời|theo|cuối|đầu|tại|ở|đối với|với|về"
    r"|chiều|sáng|hiện|ngoài ra|thật ra|ban đầu|tuy vậy|mặt khác|ví dụ)\b[^,]{0,30}(?:, [^,]{0,15})?"
)

_CUES = (
    *cues("result", Shape.AFTER_SUBJECT, r"(?<=\w )(?<!\bvà )(?:vì thế|vì vậy|do đó)(?= \w)(?! mà| nên)"),
    *cues(
        "cause",
        Shape.SUBORDINATING,
        rf"(?<!\b(?:thay|trị|không phải|những|các) ){_OFTEN}vì(?! (?:sao|vậy|thế|lẽ đó)\b)",
        r"bởi vì",
        r"tại vì",
        r"bởi lẽ",
        r"bởi do",
        rf"(?<!\b(?:được|bị) (?:\w+ ){{1,6}})bởi(?! vậy| thế){_NOT_BY}",
        rf"(?<!không phải ){_OFTEN}{_DO}{_NOT_AGENT}",
        r"(?:vì|với|do) l[ýí] do(?: là| rằng)?(?! (?:này|đó|trên|gì|nào)\b)",
        r"do (?:ảnh hưởng|tác động) (?:của|từ)",
        r"dưới (?:ảnh hưởng|tác động|sức ép|áp lực) (?:của|từ)",
        rf"(?<!\b(?:{_SUBJECT}|hãy|thể|nên|phải|cần|hoặc|lòng|ở|đi) )nhờ(?: vào| có)?"
        rf"(?! (?:đó|vậy|thế|người|bạn|nhân viên)\b)",
    ),
    *cues(
        "cause",
        Shape.EXPLAINING,
        rf"(?:{_THIS} )?{_OFTEN}là (?:bởi vì|bởi|vì|do|nhờ)",
        rf"{_THIS} {_OFTEN}(?:xảy ra|xuất hiện) (?:là )?(?:do|vì)",
        rf"(?:một )?{_REASON}{_MAIN}(?: (?:của|cho) {_THIS})? {_OFTEN}(?:là(?: do| vì| bởi(?: vì)?)?|do|nằm ở(?: chỗ)?"
        rf"|đến từ)",
        rf"{_REASON}(?: rất đơn giản)?(?=:)",
        r"(?:chả|chẳng|số) là(?<=^\w+ là)",
        r"được (?:giải thích|lý giải) (?:là do|bởi|bằng)",
    ),
    *cues(
        "cause",
        Shape.CONCLUDING,
        r"(?:đây|đó|ấy) (?:cũng )?(?:chính )?là (?:l[ýí] do|nguyên nhân)(?: (?:tại sao|vì sao|mà|khiến(?: cho)?|của))?",
        r"(?:chính |cũng )?(?:vì|do|bởi) (?:những )?(?:l[ýí] do|lẽ|điều) (?:này|đó|trên|ấy)",
        rf"{_THIS} (?:giải thích|lý giải) (?:tại sao|vì sao|cho)",
    ),
    *cues(
        "result",
        Shape.CONCLUDING,
        _SO,
        r"cho nên",
        r"(?:thế|vậy) nên",
        r"(?:chính |cũng )?vì vậy(?: mà| nên)?",
        r"(?:chính |cũng )?vì thế(?: mà| nên| cho nên)?",
        r"do đó(?: mà)?",
        r"do vậy",
        r"bởi (?:vậy|thế)(?: mà| nên)?",
        r"nhờ (?:đó|vậy|thế)(?: mà)?",
        r"thành (?:thử|ra(?<=(?:^|, )thành ra))",
        r"kết quả là",
        r"(?:hậu|hệ) quả là",
        r"(?<=, )(?:từ|qua) đó",
        rf"{_THIS} {_MAY}(?:khiến|làm)(?: cho)?",
        rf"{_THIS} {_MAY}(?:dẫn (?:đến|tới)|gây(?: ra)?)(?: việc)?",
        rf"{_THIS} (?:có nghĩa|đồng nghĩa) (?:là|với(?: việc)?)",
        rf"(?<=, ){_MAY}(?:khiến(?: cho)?|làm cho|dẫn (?:đến|tới)|gây(?: ra| nên)?|kéo theo)",
        rf"(?<=, ){_MAY}làm(?= {_CHANGES}\b)",
    ),
    *cues(
        "cause",
        Shape.CAUSING,
        rf"(?<!\b(?:điều|sai|xui|không) ){_MAY}khiến(?: cho)?",
        rf"{_MAY}làm cho",
        rf"(?<!không |để |nhằm ){_MAY}làm(?= {_CHANGES}\b)",
        r"(?:đã|sẽ|càng|có thể) làm(?=(?: \w+){1,4} (?:tăng|giảm|dâng|thêm|trở nên|bị)\b)",
        rf"(?<!không ){_MAY}gây(?: ra| nên)?(?! (?:quỹ|dựng|mê|tê|ra bởi|ra đối với|ấn tượng|tranh cãi|áp lực)\b)",
        rf"(?:chính )?là (?:một (?:trong những )?)?{_REASON}{_MAIN}"
        r"(?: (?:dẫn đến|dẫn tới|gây ra|gây|khiến(?: cho)?|làm cho|của|tại sao|vì sao|mà))?",
        rf"(?<!được ){_MAY}góp phần",
        rf"{_MAY}tạo điều kiện(?: cho| để)?",
    ),
    *cues(
        "result",
        Shape.CAUSING,
        rf"(?<!\b(?:đường|hướng|chỉ|không) ){_MAY}dẫn (?:đến|tới)(?: việc| tình trạng)?",
        rf"{_MAY}kéo theo",
        r"đến (?:nỗi|mức(?= (?:không|phải)\b))",
        rf"(?<!không ){_MAY}đưa (?:đến|tới)(?= (?:việc|sự|hậu quả|kết quả)\b)",
    ),
    *cues(
        "result",
        Shape.CAUSED,
        rf"{_OFTEN}phát sinh (?:từ|do)",
        rf"{_OFTEN}bắt nguồn từ",
        rf"(?<!\b(?:xe|tàu|bay|chuyến) ){_OFTEN}xuất phát từ",
        r"là (?:kết|hậu|hệ) quả (?:của|từ)",
        r"(?:được |bị )?gây ra bởi",
        r"(?:có )?nghĩa là",
    ),
    *cues(
        "cause",
        Shape.FRAMING,
        r"sở dĩ",
        rf"(?:một (?:trong những )?)?{_REASON}{_MAIN} (?:của(?: việc)?|cho(?: việc)?|khiến(?: cho)?|mà|dẫn đến|gây ra"
        rf"|tại sao|vì sao)",
        rf"^{_REASON}",
    ),
    *cues("purpose", Shape.FRAMING, r"mục (?:đích|tiêu)(?: chính)? của(?: việc)?"),
    *cues(
        "purpose",
        Shape.SUBORDINATING,
        _IN_ORDER_TO,
        r"để (?:cho|mà)(?<!(?:không|đừng) để \w+)",
        r"nhằm(?: để)?(?! vào)",
        r"nhằm mục (?:đích|tiêu)",
        r"(?:với|vì|cho) mục (?:đích|tiêu)(?: là)?",
        r"sao cho",
        r"cốt (?:để|là để)",
        r"hòng",
        r"ngõ hầu",
    ),
    *cues(
        "purpose",
        Shape.EXPLAINING,
        rf"(?:{_THIS} )?(?:là để|là nhằm)",
        rf"(?:{_THIS}|(?:quy định|biện pháp|bước|giới hạn) này) (?:nhằm|để|(?:sẽ )?giúp)",
        r"mục (?:đích|tiêu)(?: chính)? là(?: để| nhằm)?",
        r"(?<=, )(?:giúp|(?=tránh ))",
        r"(?:làm )?như (?:vậy|thế)(?<=^.{,11})(?: để| sẽ| mới)",
    ),
    *cues(
        "motivation",
        Shape.SUBORDINATING,
        r"(?:vì|do)(?= (?:muốn|sợ|lo|e ngại|mong)\b)",
        r"với (?:mong muốn|hy vọng|hi vọng|ý định|tham vọng)",
        r"(?<=^|, )(?:lo sợ|lo ngại|e rằng)",
        r"(?:đề )?phòng (?:khi|trường hợp)",
    ),
    *cues("motivation", Shape.EXPLAINING, r"kẻo", r"(?:nếu không|bằng không)(?: thì|(?=,| sẽ))", r"được thúc đẩy bởi"),
    *cues(
        "circumstance",
        Shape.SUBORDINATING,
        r"(?<!\b(?:kể cả|ngay cả) )nếu(?: như)?(?! (?:có|cần)[).,])",
        r"(?<!\b(?:trước|đôi|trừ|cả|đến|tới|(?<!ghi )có|ít|nhiều|từ|hiếm|trong) )khi(?! (?:nào|đó|ấy)\b)",
        r"(?:mỗi|một|chỉ) khi",
        r"(?:ngay )?sau khi",
        r"ngay khi",
        r"(?<!, |– )trong (?:khi|lúc)(?! đó| ấy| này)",
        r"trong (?:bối cảnh|điều kiện)",
        r"(?:trong |^)trường hợp(?! (?:này|đó|sau|trên)\b)",
        r"hễ",
        r"miễn là",
        r"với điều kiện",
    ),
    *cues("circumstance", Shape.EXPLAINING, rf"{_THIS} {_OFTEN}(?:xảy ra|xuất hiện) (?:khi|nếu)", r"^(?:cũng )?có khi"),
    *cues("circumstance", Shape.CONCLUDING, r"(?<=^|[,;] |\bvà )(?:khi|lúc) (?:đó|ấy)", r"trong trường hợp (?:này|đó)"),
)

RHETORIC = Rhetoric(
    cues=_CUES,
    breaks=r"[;:](?= )| [-–] |—|,? \b(?:nhưng|tuy nhiên|trừ khi|mặc dù|kể cả|ngay cả)\b"
    r"|, (?:còn|song(?! song)|dù|chứ)\b"
    rf"|(?<={_SETTING}), (?=(?:sau |ngay |trong )?khi |nếu |do |vì |để |nhờ |nhằm )"
    r"|, (?=(?:do|vì|bởi vì) [^,;]+,? (?:cho )?nên )",
    pauses=rf", (?:và )?(?={_SUBJECT} |hãy |vui lòng )|(?<=[^,]{{22}}), "
    r"(?!(?:hoặc|hay|như|ví dụ|gồm|chẳng hạn)\b|[^,]{0,30} (?:hoặc|hay) )(?:và )?(?=[^,]{24})",
    fillers=rf"{_NOT_WORD_END}\b(?:và|nhưng|còn|hoặc|chỉ|tuy nhiên|ngoài ra|riêng|cũng|chính|là|mà)\b",
    alternatives=r"(?:,|(?<=(?: [^\s,]+){5})) (?:hoặc|hay là)(?: là)? (?=(?:\S+ ){3}\S)"
    r"|, (?=(?:[^,\s]+ ){2,}[^,\s]+,? hoặc )",
    correlatives=rf",? (?:cho )?{_SO}\b",
    main_clause=(
        r",? thì\b",
        rf", (?={_SUBJECT} |hãy |vui lòng )",
        r", (?!(?:và|hoặc|hay|như|ví dụ|gồm|chẳng hạn)\b|(?:\w+ ){0,3}(?:hoặc|hay) |\w+(?: \w+)?,)",
        r", ",
        r"(?<=^(?:vì|do|nhờ) .*) mà ",
    ),
    frame_end=rf",? {_OFTEN}(?:là(?: bởi vì| bởi| vì| do| để| nhằm)?|vì|do)\b",
    markers=r"\b(?:để(?: cho)?|nhằm(?: mục đích| để)?|với mục đích|nhờ(?: vào)?|(?<!(?:lý|lí|tự) )do)\s+",
    means=r"\b(?:bằng (?:cách(?! (?:này|đó|nào))|việc)|thông qua việc) ",
    connectives=(
        ("concession", r"(?:mặc dù|mặc dầu|cho dù|dù(?! vậy)|dẫu|tuy(?! nhiên| vậy)|bất chấp|kể cả|ngay cả)\b"),
        ("contrast", r"(?:nhưng|tuy (?:nhiên|vậy)|dù vậy|song(?! song)|còn|ngược lại|trái lại|trong khi|chứ)\b"),
        ("condition", r"(?:trừ khi|nếu|tùy)\b"),
        ("circumstance", r"(?:trước khi|(?:cho )?(?:đến|tới) khi|kể từ khi|từ khi|khi|lúc)\b"),
        ("sequence", r"(?:và )?(?:rồi|sau đó|tiếp (?:theo|đó)|kế tiếp|cuối cùng)\b"),
        ("restatement", r"(?:nói cách khác|tức là|tức)\b"),
        ("summary", r"(?:tóm lại|nói tóm lại|nhìn chung)\b"),
        ("elaboration", r"(?:ví dụ|chẳng hạn|cụ thể|trong đó|bao gồm|gồm|đặc biệt|đây|đó|nó|họ|ông|bà|\w+ này)\b|\("),
    ),
    denial=DENIAL,
    announcements=rf"\b(?:{_REASON}|tại sao|vì sao|do đâu|ý nghĩa|^sao(?! kê| chép| lưu)|mục đích)\b"
    r"|\b(?:vì|do|bởi|khi|nếu|nhằm|để)(?: (?:bạn|quý khách))?\W*$"
    r"|\b(?:trường hợp|tình huống|yếu tố) (?:sau|dưới đây|bị|không được)\b|\b(?:các|những) trường hợp\b",
)
