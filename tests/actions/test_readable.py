from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actions.readable import locate, readable


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        ("Open **Account > Cards** and `retry`.", "Open Account > Cards and retry."),
        ("It is late because\n  the bank is closed.", "It is late because the bank is closed."),
        ("| P22 | The request timed out | Try again |", "P22 – The request timed out – Try again"),
        ("P22 | Timed out<br>twice", "P22 – Timed out twice"),
        ("| Code | Cause |\n|---|---|\n| P1 | Expired |", "Code – Cause\nP1 – Expired"),
        ("- The tag was torn off", "The tag was torn off"),
        ("This happens when:\n\n- it rains\n- it snows", "This happens when:\n• it rains\n• it snows"),
        ("## Late refunds\n\nBanks are slow.", "Late refunds\nBanks are slow."),
        ("See [our fees](https://example.com/fees) &amp; limits.", "See our fees & limits."),
        ("Note.** Fees apply.", "Note. Fees apply."),
        ("กด *101# หรือ *102# เพื่อตรวจสอบ", "กด *101# หรือ *102# เพื่อตรวจสอบ"),
        ("Dial *123*1# and then *123*2#.", "Dial *123*1# and then *123*2#."),
        ("Dial **21*number# to divert.", "Dial **21*number# to divert."),
        ("Card ****1234 and max_retry_count", "Card ****1234 and max_retry_count"),
        ("It costs 2*3*4 and **20 baht**.", "It costs 2*3*4 and 20 baht."),
        ("Run `a | b` with `**kwargs`.", "Run a | b with **kwargs."),
        ("เมนู**การตั้งค่า**ของคุณ", "เมนูการตั้งค่าของคุณ"),
        ("P1 | a \\| b | <kbd>Esc</kbd>", "P1 – a | b – Esc"),
        ("<script>alert(1)</script> stays", "<script>alert(1)</script> stays"),
    ],
)
def test_markup_goes_and_words_stay(quote, shown):
    assert readable(quote, "help.md") == shown


def test_plain_text_loses_only_its_line_breaks():
    assert readable("a|b **c**\nd", "help.txt") == "a|b **c** d"


def test_plain_text_shows_lists_and_rows_as_markdown_does():
    assert readable("It fails when:\n- it\n  rains\n\nCode | Cause\nE1 | Snow", "a.txt") == (
        "It fails when:\n• it rains\nCode – Cause\nE1 – Snow"
    )


def test_a_reason_is_found_across_markup_and_line_breaks():
    quote = "It **fails** because the **daily\nlimit** is [reached](https://example.com/reached)."
    shown = readable(quote, "help.md")
    spans = locate(["daily\nlimit** is [reached"], quote, shown)
    assert [span.of(shown) for span in spans] == ["daily limit is reached"]


@given(st.text("ab1 *_`|[]()#>-\n\\&;กิ😀", min_size=1).filter(str.strip), st.data())
def test_highlights_lie_in_order_within_what_is_shown(quote, data):
    parts = [quote[data.draw(st.slices(len(quote)))] for _ in range(3)]
    shown = readable(quote, "help.md")
    spans = locate(parts, quote, shown)
    assert shown
    assert all(0 <= span.start < span.end <= len(shown) for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))
