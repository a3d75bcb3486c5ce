"""Your own tests for kata 1.

`pytest test_kata.py` tries them on your kata.py. `kata catch 1` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from hypothesis import given
from hypothesis import strategies as st
from kata import EpisodeLog


@given(questions=st.lists(st.text()), capacity=st.integers(0, 5))
def test_it_holds_no_more_than_its_capacity(questions, capacity):
    log = EpisodeLog(capacity)
    for question in questions:
        log.record(question)
    assert len(log.recent()) <= capacity


# One more for you to write: for any questions and any n, recent(n) on a log of capacity c equals
# recent() on a log of capacity min(n, c). It needs no model.
