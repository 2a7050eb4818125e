import json
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actions.readable import readable
from retrieval.formats import read_bytes
from retrieval.passages import outline
from tests.retrieval.formats.reading import blocks, read, reasons, texts

ARTICLE = "<h1>Fees</h1><p>Fees rose because costs did.</p>"


@pytest.mark.parametrize(
    "unwanted",
    [
        "<!-- margin -->",
        '<p style="color:red; DISPLAY : none">margin</p>',
        '<div style="visibility:hidden"><p>margin</p></div>',
        "<p hidden>margin</p>",
        "<button>OK</button><p class='answer internal' hidden>margin</p>",
        '<p class="note d-none">margin</p>',
        "<style>@media print {p {display:none}} h2, .staff {display: none}</style><p class='x staff'>margin</p>",
        "<style>.notes p.own {display: none}</style><div class=notes><p class=own>margin</p></div>",
        "<script>margin</script><template>margin</template><noscript>margin</noscript><del>margin</del>",
        "<nav>margin</nav><footer>margin</footer><header>margin</header><aside>margin</aside>",
        '<div id="cookie-banner"><p>margin</p><button>OK</button></div>',
        '<div class="cookies"><p>We use cookies because they improve the site, as they do on every other.</p></div>',
        '<ol class="breadcrumbs"><li>margin</ol>',
        '<ul><li><a href="/a">margin</a><li><a href="/b">Home</a></ul>',
        '<section class="article-comments"><p>margin</p></section>',
    ],
)
def test_hidden_text_and_furniture_are_left_out(unwanted):
    assert texts(read("a.html", f"<body>{unwanted}{ARTICLE}{unwanted}")) == ["Fees", "Fees rose because costs did."]


@pytest.mark.parametrize(
    "page",
    [
        "<details><summary>Why is it late?</summary>It snowed.</details>",
        "<h2>Why is it late?<a href=#late>¶</a></h2>It snowed.",
        "<style>.panel{display:none}</style><body><button class=faq>Why is it late?</button><p class=panel>It snowed.",
        "<dl><dt>Why is it late?<dd>It snowed.</dl>",
        "<h3><button aria-controls=a>Why is it late?</button></h3><div id=a hidden>It snowed.</div>",
        "<div>Why is it late?</div><div class=faq-answer style='display:none'>It snowed.</div>",
        "<p><b>Why is it late?</b><br>It\n snowed.</p>",
        "<ul><li><h3>Why is it late?</h3><p>It snowed.</p></li></ul>",
        "<table><tr><th>Question<th>Answer<tr><td>Why is it late?<td>It snowed.</table>",
        "<table><tr><td><a href=/>.</a><td><h2>Why is it late?</h2><p>It snowed.</table>",
        "<div class='page has-sidebar'><h2>Why is it late?</h2><p>It snowed.</p></div>",
        "<div>Shop now</div><main><section id=the-menu><h2>Why is it late?</h2><p>It snowed.</section></main>",
        "<div id=app></div><script type='application/ld+json'>"
        + json.dumps({"mainEntity": [{"name": "Why is it late?", "acceptedAnswer": {"text": "<p>It snowed.</p>"}}]})
        + "</script>",
    ],
)
def test_a_question_heads_its_answer_however_the_page_lays_it_out(page):
    assert blocks(read("a.html", page)) == [("heading", "Why is it late?"), ("paragraph", "It snowed.")]


def test_a_quote_links_to_its_section():
    page = "<title>Fees | Acme</title><h2 id='phí trễ'>Late</h2><p>One.<section id=b><h2>B</h2><p>Two.</section>"
    page += "<h2>C</h2><p>Three."
    url = "https://example.com/fees"
    document = read_bytes(page.encode(), source=url, media_type="text/html; charset=utf-8", url=url)
    links = [document.link_at(document.text.index(word)) for word in ("One", "Two", "Three")]
    assert links == [f"{url}#ph%C3%AD%20tr%E1%BB%85", f"{url}#b", url]
    assert document.title == "Fees"


def test_a_page_can_say_that_it_is_internal():
    assert read("a.html", f"<meta name=visibility content=internal>{ARTICLE}").internal


def test_merged_and_empty_cells_keep_their_columns():
    page = """<table><tr><th>Area<th>Code<th>Cause<tr><td rowspan=2>Cards<td>E1<td>It expired
              <tr><td>E2<td><ul><li>Lost<li>Stolen</ul><tr><td><td>E3<td>a | b</table>"""
    document = read("a.html", page)
    assert texts(document)[1:] == ["Cards – E1 – It expired", "Cards – E2 – Lost; Stolen", "E3 – a | b"]
    assert [" ".join(reason.split()) for _, reason in reasons(document)] == ["It expired", "Lost; Stolen", "a | b"]


def test_the_first_row_of_a_table_with_no_header_can_be_quoted():
    document = read("a.html", "<table><tr><td>Late fee<td>£5<tr><td>New card<td>£8</table>")
    assert blocks(document) == [("row", "Late fee – £5"), ("row", "New card – £8")]


def test_a_quote_across_blocks_shows_no_marks():
    text = read(
        "a.html", "<p>It fails when:<ul><li>*101# is off<li>a_b is</ul><table><tr><th>A<th>B<tr><td>1<td>2"
    ).text
    passage = outline(text)[1][0]
    assert readable(passage.span.of(text), "a.html") == "It fails when:\n• *101# is off\n• a_b is\nA – B\n1 – 2"


SIGNS = st.lists(
    st.sampled_from([*"*_#|>`~\\[]<&=", " ", " ", "a", "ก", "**", "```", "<!--", "---", "&amp;"]), max_size=6
)


@given(SIGNS, SIGNS)
def test_signs_stay_what_they_were_in_every_kind_of_block(before, after):
    text = " ".join(f"{''.join(before)}Word{''.join(after)}".split())
    own = escape(text)
    page = (
        f"<h1>T</h1><h2>{own}</h2><p>{own}.</p><ul><li>{own}.</ul><table><tr><th>A<th>{own}<th>C<tr><td>1<td>{own}<td>3"
    )
    if not text.startswith("* "):  # a typed bullet
        assert texts(read("a.html", page))[1:] == [text, f"{text}.", f"{text}.", f"A – {text} – C", f"1 – {text} – 3"]
