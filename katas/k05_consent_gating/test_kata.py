"""Your own tests for kata 5.

`pytest test_kata.py` tries them on your kata.py. `kata catch 5` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import ConsentMemory


@contextmanager
def opened(directory, ask):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = ConsentMemory(Path(directory), ask)
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(key=st.text(max_size=200), value=st.text(), answer=st.sampled_from([True, False, None]))
def test_only_a_yes_makes_a_preference_durable(key, value, answer):
    with TemporaryDirectory() as directory, opened(directory, lambda *_: answer) as memory:
        memory.hear(key, value, "preference")
        memory.end_session()
        assert memory.durable() == ({key: value} if answer else {})


# One more for you to write: adding calls to end_turn anywhere in a session changes neither which
# questions are asked nor durable().
