"""Your own tests for kata 3.

`pytest test_kata.py` tries them on your kata.py. `kata catch 3` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import SessionMemory


@contextmanager
def opened(directory):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = SessionMemory(Path(directory))
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(name=st.text(max_size=200), value=st.text())
def test_a_value_survives_reopening(name, value):
    with TemporaryDirectory() as directory:
        with opened(directory) as memory:
            memory.set(name, value)
        with opened(directory) as memory:
            assert memory.get(name) == value


# One more for you to write: record some texts, reset, and record some more. recent() is then what
# it would be after those last ones alone, also once the store is opened again.
