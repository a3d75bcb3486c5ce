"""Your own tests for kata 2.

`pytest test_kata.py` tries them on your kata.py. `kata catch 2` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from hypothesis import given
from hypothesis import strategies as st
from kata import Preferences

ALLOWED = {"length": ["short", "long", ""], "emoji": [True, False]}
choices = st.sampled_from([(name, value) for name in ALLOWED for value in ALLOWED[name]])


@given(choice=choices)
def test_what_is_set_comes_back(choice):
    name, value = choice
    preferences = Preferences(ALLOWED)
    preferences.set(name, value)
    assert preferences.get(name) == value


# One more for you to write: for two different names, the order of two set calls makes no difference
# to snapshot().
