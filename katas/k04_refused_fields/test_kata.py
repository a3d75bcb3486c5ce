"""Your own tests for kata 4.

`pytest test_kata.py` tries them on your kata.py. `kata catch 4` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import Notebook

values = st.none() | st.booleans() | st.integers(-9, 9)


@contextmanager
def opened(directory, keep=("task",), refuse=("token",)):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = Notebook(Path(directory), keep, refuse)
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(record=st.dictionaries(st.sampled_from(["task", "mood"]), values))
def test_only_the_fields_to_keep_are_kept(record):
    with TemporaryDirectory() as directory, opened(directory) as notes:
        notes.save(record)
        assert notes.records() == [{name: record[name] for name in record if name == "task"}]


# One more for you to write: adding a refused field to any dict inside a record never changes what
# records() gives.
