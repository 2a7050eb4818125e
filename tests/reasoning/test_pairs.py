from collections import Counter
from dataclasses import asdict

import pytest

from discourse.denial import Verb, negated, with_antonym
from evaluation.leakage import measure_leakage
from evaluation.records import Pair
from language.detect import detect_language
from reasoning.pairs import make_pairs, read_article

ARTICLES = {
    "Giá xăng tăng mạnh": "Giá xăng trong nước tăng mạnh từ chiều nay. Dầu giữ giá.",
    "Hà Nội mở thêm tuyến xe buýt": "Thành phố Hà Nội mở thêm năm tuyến xe buýt điện từ tháng sau.",
    "Đội tuyển nữ giành huy chương vàng": "Đội tuyển bóng đá nữ đã giành huy chương vàng sau trận chung kết.",
    "The council opened a new library": "The city council opened a new public library on Monday.",
    "Farmers will receive a grant": "Farmers in the north will receive a grant for seeds next spring.",
}


@pytest.fixture(scope="module")
def pairs(models):
    return list(make_pairs([read_article(title, title, text, models.nli) for title, text in ARTICLES.items()]))


@pytest.mark.parametrize(
    ("marked", "opposite"),
    [
        ("Prices ^rose in May", "Prices did not rise in May"),
        ("The fee ^applies to cards", "The fee does not apply to cards"),
        ("The shop has ^closed", "The shop has not closed"),
        ("The shop ^has been sold", "The shop has not been sold"),
        ("The bank ^cut its fee", "The bank did not cut its fee"),
        ("The shop ^has two doors", "The shop does not have two doors"),
        ("Cards can be ^used abroad", "Cards cannot be used abroad"),
        ("The shop is ^open", "The shop is not open"),
        ("The shop won't ^open", "The shop will open"),
        ("The shop ^is not open", "The shop is open"),
        ("Đài Loan ^bầu lãnh đạo", "Đài Loan không bầu lãnh đạo"),
        ("Cầu sẽ được ^xây lại", "Cầu sẽ không được xây lại"),
        ("Bạn có thể ^rút tiền", "Bạn không thể rút tiền"),
        ("Bạn không thể ^rút tiền", "Bạn có thể rút tiền"),
        ("Huế ^là thủ đô", "Huế không phải là thủ đô"),
        ("Giá chưa ^tăng", "Giá tăng"),
        ("รัฐบาล^ลดภาษี", "รัฐบาลไม่ได้ลดภาษี"),
        ("รัฐบาลจะ^ลดภาษี", "รัฐบาลจะไม่ลดภาษี"),
        ("รัฐบาลไม่^ลดภาษี", "รัฐบาลลดภาษี"),
    ],
)
def test_a_sentence_is_denied_at_its_verb(marked, opposite):
    sentence = marked.replace("^", "")
    assert negated(sentence, Verb(marked.index("^"), ""), detect_language(sentence)) == opposite


def test_an_antonym_replaces_the_whole_verb():
    assert with_antonym("Tỉnh tăng cường xe", Verb(5, "tăng"), "vi") == "Tỉnh cắt giảm xe"
    assert with_antonym("Prices fell", Verb(7, "fell"), "en") == "Prices rose"


def test_an_article_gives_the_eight_types(pairs):
    lead, not_lead = (f"Giá xăng trong nước {verb} mạnh từ chiều nay" for verb in ("tăng", "không tăng"))
    title, not_title, antonym = (f"Giá xăng {verb} mạnh" for verb in ("tăng", "không tăng", "giảm"))
    assert {(pair.type, pair.premise, pair.hypothesis, pair.label) for pair in pairs} >= {
        (1, lead, lead, "entailment"),
        (2, not_lead, not_lead, "entailment"),
        (3, lead, not_lead, "contradiction"),
        (4, not_lead, lead, "contradiction"),
        (5, lead, title, "entailment"),
        (6, not_title, not_lead, "entailment"),
        (7, lead, antonym, "contradiction"),
        (8, not_lead, title, "contradiction"),
    }


def test_neutral_premises_tell_another_story_in_the_same_language(pairs):
    for pair in pairs:
        assert detect_language(pair.premise) == detect_language(pair.hypothesis)
        own = {each.premise for each in pairs if each.article == pair.article and each.type}
        assert (pair.premise in own) == (pair.label != "neutral")


def test_each_hypothesis_has_each_label_equally_often(pairs):
    counts = Counter((pair.hypothesis, pair.label) for pair in pairs)
    assert len(pairs) == 18 * len(ARTICLES)
    assert all(count == counts[hypothesis, "neutral"] for (hypothesis, _), count in counts.items())


def test_the_check_passes_our_pairs_and_fails_those_with_a_telling_word(pairs):
    ours = [Pair.model_validate(asdict(pair)) for pair in pairs]
    assert not measure_leakage(ours).leaks
    telling = [
        pair.model_copy(update={"hypothesis": f"{pair.hypothesis} never"}) if pair.label == "contradiction" else pair
        for pair in ours
    ]
    assert measure_leakage(telling).leaks


@pytest.mark.parametrize("title", ["Vì sao giá xăng tăng?", "Giá vàng giảm sâu", ""])
def test_a_title_that_the_lead_does_not_entail_is_left_out(models, title):
    assert read_article("a", title, "Giá xăng trong nước tăng mạnh từ chiều nay.", models.nli) is None
