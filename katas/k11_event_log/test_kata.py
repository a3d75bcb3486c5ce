"""Your own tests for kata 11.

`pytest test_kata.py` tries them on your kata.py. `kata catch 11` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import EventLog

events = st.dictionaries(st.text(), st.integers(-9, 9), max_size=2)


def apply(state, event):
    """The state shows any event that is skipped, repeated or out of order."""
    return {"seen": [*state.get("seen", []), event]}


@contextmanager
def opened(directory, snapshot_every):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = EventLog(Path(directory), apply, snapshot_every)
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(history=st.lists(events, max_size=6))
def test_the_events_come_back(history):
    with TemporaryDirectory() as directory, opened(directory, snapshot_every=2) as log:
        for event in history:
            log.append(event)
        assert log.events() == history


# One more for you to write, a metamorphic relation: give the same events to two logs with different
# values of snapshot_every, and reopen them at different moments. No answer may differ.
