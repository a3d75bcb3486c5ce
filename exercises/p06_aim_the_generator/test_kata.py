"""Exercise p6. The task is in README.md."""

from hypothesis import assume, event, given
from hypothesis import strategies as st
from kata import Notes

ids = st.text("abcdefgh12345678", min_size=4, max_size=4)


@st.composite
def pairs(draw):
    first = draw(ids)
    second = draw(ids)
    return first, second


@given(pair=pairs())
def test_no_user_sees_anothers_notes(pair):
    first, second = pair
    assume(first != second)
    is_a_prefix = second.startswith(first) or first.startswith(second)
    event("one id starts the other" if is_a_prefix else "neither id starts the other")
    notes = Notes()
    notes.add(first, "mine")
    notes.add(second, "yours")
    assert (notes.of(first), notes.of(second)) == (["mine"], ["yours"])
