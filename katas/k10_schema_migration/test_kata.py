"""Your own tests for kata 10.

`pytest test_kata.py` tries them on your kata.py. `kata catch 10` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import StateFile


@contextmanager
def opened(directory, version):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = StateFile(Path(directory), version)
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(state=st.dictionaries(st.text(), st.integers(-9, 9)), version=st.integers(0, 3))
def test_one_step_is_applied(state, version):
    with TemporaryDirectory() as directory:
        with opened(directory, version) as file:
            file.save(state)
        with opened(directory, version + 1) as file:
            file.migrate({version: lambda old: {"was": old}})
            assert file.load() == {"was": state}


# One more for you to write, a metamorphic relation: migrating from 1 to 4 at once gives the same
# state as migrating to 2, reopening, and migrating to 4.
