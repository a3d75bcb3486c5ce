"""Your own tests for kata 8.

`pytest test_kata.py` tries them on your kata.py. `kata catch 8` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import Checkpointer

from memory_properties.crash import crash_test

OLD, NEW = {"step": 1}, {"step": 2}


@contextmanager
def opened(directory):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = Checkpointer(Path(directory))
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(state=st.dictionaries(st.text(), st.integers(-9, 9)))
def test_a_state_comes_back(state):
    with TemporaryDirectory() as directory, opened(directory) as checkpoints:
        checkpoints.save(state)
        assert checkpoints.load() == state


def test_a_crash_leaves_a_whole_state():
    def write(directory, promise):
        with opened(directory) as checkpoints:
            checkpoints.save(OLD)
            checkpoints.save(NEW)

    def check(directory, promises):
        with opened(directory) as checkpoints:
            assert checkpoints.load() in (None, OLD, NEW)

    crash_test(write, check)


# One more for you to write: once a save has returned, no crash takes it back. Call promise("old")
# and promise("new") after the saves, and have check look at the promises that were made before the
# crash.
