from hypothesis import given, settings
from hypothesis import strategies as st

from bot.web.passage import AROUND_CHARS, passage_around
from retrieval.documents import Document
from tests.actions.samples import marked
from tests.web.help_centre import CHAINS, DOCUMENTS, quoted

QUOTE = "It is late because [the 😀 bank is closed]."
PLAIN = "It is late because the 😀 bank is closed."


def around(text, source="a.md"):
    reason = quoted(Document(source, "A", text), QUOTE)
    return passage_around(text, reason, [reason]).paragraphs


def test_the_passage_is_the_quotes_section_without_markup():
    reason = quoted(DOCUMENTS["en"], CHAINS["en"][0])
    heading, _, own, last = passage_around(DOCUMENTS["en"].text, reason, [reason]).paragraphs
    assert (heading.text, heading.heading) == ("Timing", True)
    assert marked(own, "quote") == ["A refund can be late because your bank settles only on working days."]
    assert marked(own, "reason") == ["your bank settles only on working days"]
    assert last.text.endswith("maintained.")


def test_front_matter_is_not_shown():
    assert [paragraph.text for paragraph in around(f"---\nowner: secret\n---\n{PLAIN}\n")] == [PLAIN]


def test_an_edit_may_move_the_quote_but_not_change_it():
    reason = quoted(Document("a.md", "A", PLAIN), QUOTE)
    moved = passage_around(f"A new first paragraph, which is longer than the quote is.\n\n{PLAIN}", reason, [reason])
    assert marked(moved.paragraphs[-1], "quote") == [PLAIN]
    assert passage_around("It is late for another reason.", reason, [reason]) is None


def test_a_repeated_sentence_is_shown_where_it_was_quoted():
    text = f"# One\n\n{PLAIN}\n\n# Two\n\n{PLAIN}\n"
    first = quoted(Document("a.md", "A", text), QUOTE)
    shift = text.rindex(PLAIN) - text.index(PLAIN)
    second = first.model_copy(update={"start": first.start + shift, "end": first.end + shift})
    assert [passage_around(text, reason, [reason]).paragraphs[0].text for reason in (first, second)] == ["One", "Two"]


_PIECES = [
    "Some words. ",
    "ภาษาไทย",
    "Tiếng Việt. ",
    "\n",
    "\n\n",
    "\n\n## Head\n\n",
    "\n- Item. ",
    "**Bold.** ",
    "x" * 700,
]
_FILLER = st.lists(st.sampled_from(_PIECES), max_size=12).map("".join)


@settings(max_examples=60)
@given(_FILLER, _FILLER, st.sampled_from(["a.md", "a.txt"]))
def test_a_passage_is_short_and_marks_the_quote_and_its_reason(before, after, source):
    paragraphs = around(f"{before} {PLAIN} {after}", source)
    assert [text for paragraph in paragraphs for text in marked(paragraph, "quote")] == [PLAIN]
    assert [text for paragraph in paragraphs for text in marked(paragraph, "reason")] == ["the 😀 bank is closed"]
    assert sum(len(paragraph.text) for paragraph in paragraphs) < 2 * AROUND_CHARS + 100
