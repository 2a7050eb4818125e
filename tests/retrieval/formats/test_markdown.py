import pytest

from tests.retrieval.formats.reading import blocks, read, texts

BODY = "# Fees\n\nFees rose because costs did.\n"


@pytest.mark.parametrize(
    "top",
    [
        "---\ninternal: true\n---",
        "\n---\n# kept from customers\nInternal: YES # for now\n---",
        '---\n"draft": true\n---',
        "---\npublic: false\n---",
        "---\npublished: no\n---",
        "---\nvisibility: Internal\n---",
        "---\naudience: [agents]\n---",
        "---\ntags:\n  - billing\n  - internal\n---",
        "---\nmeta:\n  private: 1\n---",
        "---\ntitle: Fees: the truth\ninternal: true\n---",
        "---\ninternal: ask legal\n---",
        "---\ninternal:true\n---",
        "---\ninternal: true",
        "+++\ndraft = true\n+++",
        "---\nnội bộ: có\n---",
        "---\ntrang_thai: nhap\n---",
        "---\nสถานะ: ฉบับร่าง\n---",
        "Status: Draft",
    ],
)
def test_front_matter_marks_an_article_internal(top):
    assert read("a.md", f"{top}\n\n{BODY}").internal


@pytest.mark.parametrize(
    "field",
    [
        *("internal: false", "draft: no", "internal:", "public: true", "audience: customers", "status: published"),
        *("tags: [internal transfers, staff]", "agent: Mai", "title: Internal", "nội bộ: không"),
        "audience: [customers, agents]",
    ],
)
def test_other_front_matter_leaves_it_public(field):
    assert not read("a.md", f"---\n{field}\n---\n{BODY}").internal


def test_front_matter_gives_a_title_and_links_and_is_not_kept():
    text = "---\ntitle: >-\n  Our fees\nowner: Mai\nurl: https://example.com/fees\n---\n## Why more?\n\nCosts rose.\n\n"
    text += "## Late fees {#late}\n\nBanks charge us.\n"
    document = read("a.md", text)
    assert texts(document) == ["Our fees", "Why more?", "Costs rose.", "Late fees", "Banks charge us."]
    assert (document.title, "Mai" in document.text) == ("Our fees", False)
    assert document.link_at(text.index("Costs")) == "https://example.com/fees#why-more"
    assert document.link_at(text.index("Banks")) == "https://example.com/fees#late"
    assert document.text.index("Banks") == text.index("Banks")


def test_a_link_is_never_a_script():
    assert read("a.md", f"---\nurl: javascript:alert(1)\n---\n{BODY}").url is None


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- our\nmargin -->",
        '<div style="display: none"><div>our</div> margin</div>',
        "<span hidden>our margin</span>",
        "{% comment %}our margin{% endcomment %}",
        "~~our margin~~",
        "<del>our margin</del>",
        "\n\n[//]: # (our margin)\n\n",
    ],
)
def test_hidden_text_is_blanked_and_offsets_kept(hidden):
    text = f"Fees rose. {hidden} Sorry."
    stored = read("a.md", text).text
    assert stored.split() == ["Fees", "rose.", "Sorry."]
    assert stored.index("Sorry") == text.index("Sorry")


def test_markup_that_is_only_mentioned_hides_nothing():
    text = 'A `<!--` or a <script> tag breaks the <b title="a hidden gem">page</b>, so remove it.'
    assert texts(read("a.md", text)) == ["A <!-- or a <script> tag breaks the page, so remove it."]


def test_html_in_markdown_keeps_its_structure():
    text = "<details>\n<summary>Why is it late?</summary>\n\n<ul>\n<li>Snow</li>\n<li>Fog</li>\n</ul>\n</details>"
    assert blocks(read("a.md", text)) == [("heading", "Why is it late?"), ("item", "Snow"), ("item", "Fog")]
