"""Vietnamese names of columns and front matter. They match without their accents too."""

from language.packs.schema import Filing

FILING = Filing(
    question=r"(?:nội dung )?câu hỏi(?: thường gặp| của khách(?: hàng)?)?|hỏi|thắc mắc",
    answer=r"(?:nội dung )?(?:câu )?trả lời|đáp(?: án)?|giải đáp|phản hồi|nội dung",
    title=r"tiêu đề|chủ đề",
    detail=r"nguyên nhân|lý do|lí do|giải thích|(?:cách|hướng) (?:xử lý|khắc phục|giải quyết)|giải pháp",
    category=r"danh mục|chuyên mục|chủ đề|nhóm|phân loại",
    link=r"(?:đường )?liên kết|đường dẫn|đường link",
    internal=r"(?:chỉ )?(?:dùng |lưu hành |tài liệu )?nội bộ|(?:bản )?nháp|riêng tư|chỉ (?:dành cho )?nhân viên"
    r"|không công khai|chưa (?:xuất bản|duyệt)|ẩn",
    public=r"công khai|(?:đã )?xuất bản|hiển thị",
    status=r"trạng thái|tình trạng|nhãn",
    audience=r"đối tượng|phạm vi|quyền xem|hiển thị",
    staff=r"(?:dành cho )?nhân viên|cskh",
    staff_notes=r"(?:ghi chú|lưu ý|hướng dẫn) (?:(?:dành )?cho )?(?:nhân viên|cskh)|.*\bnội bộ",
    no=r"không|ko|sai",
    page=r"trang",
    contents=r"mục lục",
)
