"""Exercise p1. The task is in README.md."""

from hypothesis import given
from hypothesis import strategies as st
from kata import shorten


@given(text=st.text(), limit=st.integers(1, 10))
def test_the_answer_fits(text, limit):
    assert len(shorten(text, limit)) == limit
