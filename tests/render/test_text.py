from hypothesis import given, settings
from hypothesis import strategies as st

from instantwar.core.text import Page, Prose, line
from instantwar.render.glyphs import columns, lay, text_of, toned
from instantwar.render.pages import wrap
from instantwar.render.plain import page_text


def test_prose_wraps_under_its_lead_and_a_line_is_left_alone():
    page = Page("Help", (Prose("one two three four", lead="-  "), (), line("x" * 20)))
    assert page_text(page, 12) == ["Help", "", "-  one two", "   three", "   four", "", "x" * 20]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(" \nab\u53f8", max_size=60), st.integers(2, 20))
def test_wrapping_loses_nothing_and_never_overflows(text, width):
    rows = wrap(text, width)
    assert max(map(len, rows)) <= width
    assert "".join(map(text_of, rows)).replace(" ", "") == "".join(text.split())


def test_wide_combining_and_control_characters():
    assert list(columns("\u53f8x\u0301\u2764\ufe0f\x1b")) == [
        "\u53f8",
        "",
        "x\u0301",
        "\u2764",
        "?",
    ]


def test_writing_over_half_of_a_wide_character_blanks_the_other_half():
    row = toned("\u53f8\u4ee4\u519b")
    lay(row, 1, toned("ab"))
    assert text_of(row) == " ab \u519b"
