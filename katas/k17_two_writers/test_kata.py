"""Your own tests for kata 17.

`pytest test_kata.py` tries them on your kata.py. `kata catch 17` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import SharedMemory

from memory_properties.races import Race, call, race_test


@contextmanager
def opened(directory):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = SharedMemory(Path(directory))
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(said=st.lists(st.text(), max_size=5))
def test_items_come_back_in_order(said):
    with TemporaryDirectory() as directory, opened(directory) as store:
        for text in said:
            store.append(text)
        assert store.items() == said


def add_one(value):
    return (value or 0) + 1


def test_two_threads_both_count():
    # There is no assert: each run has to answer as the same calls do in some order, one at a time.
    count = call.update("n", add_one)
    race_test(SharedMemory, Race(count, count, after=call.get("n"), preemptions=1))


# One more for you to write: of two processes that claim one job at once, only one gets it. Pass
# concurrency="processes". Then try a reader beside a writer, and a reset beside either.
