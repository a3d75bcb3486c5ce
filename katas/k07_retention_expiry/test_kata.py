"""Your own tests for kata 7.

`pytest test_kata.py` tries them on your kata.py. `kata catch 7` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import ExpiringStore

quarters = st.integers(1, 8).map(lambda count: count / 4)  # Floats hold these exactly.


class Clock:
    """It moves only when the test says so."""

    now = 1_700_000_000.0

    def __call__(self):
        return self.now


@contextmanager
def opened(directory, clock):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = ExpiringStore(Path(directory), clock)
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(ttl=quarters, wait=quarters)
def test_an_entry_is_visible_until_its_time_is_up(ttl, wait):
    clock = Clock()
    with TemporaryDirectory() as directory, opened(directory, clock) as store:
        store.put("key", "value", ttl)
        clock.now += wait
        assert store.get("key") == ("value" if wait < ttl else None)


# One more for you to write, a metamorphic relation: start the clock a year later, and make the same
# calls with the same waits. No answer may change.
