import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discourse.notation.display import as_json, write_html, write_outline
from discourse.notation.rs3 import write_rs3
from discourse.notation.treebank import write_treebank
from discourse.notation.vaad import read_vaad, write_vaad
from discourse.tree import Unit, units
from models.errors import VisaoError
from reasoning.annotation import annotate

WRITERS = {"treebank": write_treebank, "vaad": write_vaad, "rs3": write_rs3}


def shape(annotation, node=None):
    node = node or annotation.tree
    if isinstance(node, Unit):
        return annotation.words(node.span)
    return node.relation, node.nuclei, shape(annotation, node.left), shape(annotation, node.right)


def arguments(annotation):
    return [(a.relation, annotation.words(a.reason), annotation.words(a.effect)) for a in annotation.arguments]


@pytest.mark.parametrize(
    ("text", "treebank", "vaad"),
    [
        (
            "It is late because banks close.",
            "[{CAUSE_SN [It is late] [because banks close.]}]",
            "[{EFFECT It is late} because {RATIONALE banks close}].",
        ),
        (
            "Để bảo vệ tài khoản, chúng tôi khóa thẻ.",
            "[{PURPOSE_NS [Để bảo vệ tài khoản,] [chúng tôi khóa thẻ.]}]",
            "[Để {PURPOSE bảo vệ tài khoản}, {OUTCOME chúng tôi khóa thẻ}].",
        ),
        (
            "If the PIN is wrong, we block the card.",
            "[{CIRCUMSTANCE_SN [If the PIN is wrong,] [we block the card.]}]",
            "[If {CIRCUMSTANCE the PIN is wrong}, {OUTCOME we block the card}].",
        ),
        (
            "Họ tiết kiệm điện bằng cách tắt đèn.",
            "[{MEANS_NS [Họ tiết kiệm điện] [bằng cách tắt đèn.]}]",
            "[{OUTCOME Họ tiết kiệm điện} bằng cách {MEANS tắt đèn}].",
        ),
        (
            "เน็ตช้าเพราะมีผู้ใช้มาก",
            "[{CAUSE_SN [เน็ตช้า][เพราะมีผู้ใช้มาก]}]",
            "[{EFFECT เน็ตช้า}เพราะ{RATIONALE มีผู้ใช้มาก}]",
        ),
        (
            "Trời mưa to.\n\nDo đó, đường bị ngập.",
            "[{RESULT_SN [Trời mưa to.]\n[Do đó, đường bị ngập.]}]",
            "[{RATIONALE Trời mưa to.}\n\nDo đó, {EFFECT đường bị ngập.}]",
        ),
        (
            "Fee [1] rose because {tax} rose.",
            r"[{CAUSE_SN [Fee \[1\] rose] [because \{tax\} rose.]}]",
            r"[{EFFECT Fee \[1\] rose} because {RATIONALE \{tax\} rose}].",
        ),
    ],
)
def test_writes_both_bracket_formats_and_converts_between_them(text, treebank, vaad):
    annotation = annotate(text)
    assert (write_treebank(annotation), write_vaad(annotation)) == (treebank, vaad)
    assert write_treebank(annotate(treebank, "treebank")) == treebank
    assert write_vaad(annotate(vaad, "vaad")) == vaad
    assert write_treebank(annotate(vaad, "vaad")).replace("CAUSE_NS", "RESULT_SN") == treebank


def test_a_reason_is_the_satellite_whatever_the_notation_says():
    annotation = annotate("[{NON-VOLITIONAL CAUSE_SN [She stays] [because she is busy.]}]", "treebank")
    assert shape(annotation) == ("non-volitional cause", "NS", "She stays", "because she is busy.")
    assert arguments(annotation) == [("cause", "she is busy", "She stays")]


def test_an_argument_may_hold_another_and_a_citation():
    text, found = read_vaad("[{CIRCUMSTANCE [{EFFECT A [1]} as {RATIONALE B}]}. So {OUTCOME C}]")
    assert text == "A [1] as B. So C"
    assert [(each.relation, each.reason.of(text), each.effect.of(text)) for each in found] == [
        ("cause", "B", "A [1]"),
        ("circumstance", "A [1] as B", "C"),
    ]


def test_rs3_links_a_satellite_to_its_nucleus():
    root = ElementTree.fromstring(write_rs3(annotate("It is late because banks close.")))
    assert [each.attrib for each in root.find("header/relations")] == [{"name": "cause", "type": "rst"}]
    assert [(each.attrib, each.text) for each in root.find("body")] == [
        ({"id": "1", "parent": "3", "relname": "span"}, "It is late"),
        ({"id": "2", "parent": "1", "relname": "cause"}, "because banks close."),
        ({"id": "3", "type": "span"}, None),
    ]


def test_a_tree_drawn_in_rstweb_is_made_binary():
    annotation = annotate(
        """<rst><header><relations><rel name="list" type="multinuc"/><rel name="causal-result" type="rst"/></relations>
        </header><body><segment id="1" parent="5" relname="list">It rained,</segment>
        <segment id="2" parent="5" relname="list">it blew</segment>
        <segment id="3" parent="5" relname="list">and it froze,</segment>
        <segment id="4" parent="5" relname="causal-result">so we stayed.</segment>
        <group id="5" type="multinuc"/></body></rst>""",
        "rs3",
    )
    weather = ("list", "NN", "It rained,", ("list", "NN", "it blew", "and it froze,"))
    assert shape(annotation) == ("causal-result", "SN", weather, "so we stayed.")
    assert arguments(annotation) == [("result", "It rained, it blew and it froze,", "we stayed")]


def test_the_picture_keeps_text_as_text():
    page = write_html(annotate("It failed because <script>alert(1)</script> ran."))
    assert "<script>" not in page
    assert '<div class="half satellite" title="satellite"><p class="unit">because &lt;script&gt;' in page


@pytest.mark.parametrize(
    ("notation", "source", "message"),
    [
        ("treebank", "[{JOINT [a]\n[b]]", 'line 2, column 4 has .* where "}" should be'),
        ("treebank", "[{JOINT [a]}]", 'where "\\[" should be'),
        ("treebank", "[{ [a] [b]}]", "a relation such as"),
        ("treebank", "[ ]", "a unit's text"),
        ("treebank", "", "has the end"),
        ("treebank", "[{JOINT [a] " * 5000, "nested more than"),
        ("vaad", "[{MEANS a} b {EFFECT c}]", "the role OUTCOME"),
        ("vaad", "[{EFFECT a}]", 'where "{" should be'),
        ("vaad", "a } b", "column 3"),
        ("vaad", "[{EFFECT " * 5000, "nested more than"),
        ("rs3", "<rst>", "not well-formed"),
        ("rs3", '<rst><body><segment id="1" parent="1" relname="x">a</segment></body></rst>', "do not form a tree"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_told_where_and_why(notation, source, message):
    with pytest.raises(VisaoError, match=message):
        annotate(source, notation)


def write_all(annotation):
    json.dumps(as_json(annotation))
    return [write(annotation) for write in (*WRITERS.values(), write_html, write_outline)]


SCRAPS = {
    "treebank": "[|]|{|}|[{CAUSE_SN |[{JOINT|}]|[a]|[vì b]| |\n|\\|_NS|ก|.|\u0301",
    "vaad": "[|]|{|}|[{EFFECT |{RATIONALE |{OUTCOME |{meanſ |}]|a|b. C| |\n\n|\\|ก|.|# |- |\u0301",
}


@pytest.mark.parametrize("notation", SCRAPS)
@settings(max_examples=300)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(notation, data):
    source = WRITERS[notation](annotate("If it rains, we stay because roads flood. So we call.\n\nHọ đi để học."))
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(source)))
        scrap = data.draw(st.sampled_from(SCRAPS[notation].split("|")))
        source = source[:start] + scrap + source[start + data.draw(st.integers(0, 12)) :]
    try:
        annotation = annotate(source, notation)
    except VisaoError as error:
        assert "should be" in str(error) or "no words" in str(error)
    else:
        assert shape(annotate(write_all(annotation)[0], "treebank")) == shape(annotation)


NUMBER = st.integers(0, 5).map(str)


@given(st.lists(st.tuples(st.sampled_from(["segment", "group"]), NUMBER, NUMBER, st.sampled_from(["span", "x", "m"]))))
def test_any_links_in_rs3_give_a_tree_over_all_segments_or_are_refused(nodes):
    body = "".join(
        f'<{tag} id="{own}" type="multinuc" parent="{parent.strip("0")}" relname="{name}">w</{tag}>'
        for tag, own, parent, name in nodes
    )
    header = '<header><relations><rel name="m" type="multinuc"/></relations></header>'
    try:
        annotation = annotate(f"<rst>{header}<body>{body}</body></rst>", "rs3")
    except VisaoError as error:
        assert "do not form a tree" in str(error)
    else:
        assert len(units(annotation.tree)) == body.count("<segment")


PIECES = (
    'because|if|so|,|.|So|Therefore,|but|although|by paying|banks close early|leads to|(|)|[|}|\\|"|\n\n|\n- |\n\n# |'
    "Why|when:|vì|nên|nếu|thì|Do đó,|bằng cách|hệ thống bị lỗi|e\u0302\u0301|เพราะ|จึง|หาก|ระบบจะระงับบริการ|โดยการ|่"
)


@settings(max_examples=250)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=24))
def test_any_text_survives_every_notation(pieces):
    text = f"It rains {' '.join(pieces)}".strip()
    annotation = annotate(text)
    leaves = [unit.span for unit in units(annotation.tree)]
    assert leaves == sorted(leaves)
    assert [c for span in leaves for c in span.of(text) if c.isalpha()] == [c for c in text if c.isalpha()]
    treebank, vaad, rs3, *_ = write_all(annotation)
    assert shape(annotate(treebank, "treebank")) == shape(annotate(rs3, "rs3")) == shape(annotation)
    again, found = read_vaad(vaad)
    assert again == text
    assert {(a.reason, a.effect) for a in found} == {(a.reason, a.effect) for a in annotation.arguments}
