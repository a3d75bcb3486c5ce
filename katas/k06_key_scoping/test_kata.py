"""Your own tests for kata 6.

`pytest test_kata.py` tries them on your kata.py. `kata catch 6` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from collections import namedtuple
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import ScopedStore

Caller = namedtuple("Caller", ["app", "user", "device"])
ids = st.text(min_size=1, max_size=200)
callers = st.builds(Caller, app=ids, user=ids, device=st.just("phone"))


@contextmanager
def opened(directory):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = ScopedStore(Path(directory))
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(caller=callers, key=st.text(max_size=200), value=st.integers(-9, 9))
def test_an_owner_gets_back_what_it_put(caller, key, value):
    with TemporaryDirectory() as directory, opened(directory) as store:
        store.put(caller, key, value)
        assert store.get(caller, key) == value


# One more for you to write: take any sequence of calls by several owners, and delete all but one
# owner's. That owner's answers must stay the same.
