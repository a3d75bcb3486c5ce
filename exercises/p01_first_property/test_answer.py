"""Exercise p1: a model answer."""

from hypothesis import given
from hypothesis import strategies as st
from kata import shorten

limits = st.integers(1, 10)


@given(text=st.text(), limit=limits)
def test_the_answer_fits(text, limit):
    assert len(shorten(text, limit)) <= limit


@given(text=st.text(), room=st.integers(0, 2))
def test_a_text_that_fits_is_unchanged(text, room):
    # A limit made from the text lands on the boundary far more often than one chosen apart from it.
    assert shorten(text, max(len(text) + room, 1)) == text


@given(text=st.text(), limit=limits)
def test_a_longer_text_keeps_its_start(text, limit):
    if len(text) > limit:
        assert shorten(text, limit) == text[: limit - 1] + "…"
