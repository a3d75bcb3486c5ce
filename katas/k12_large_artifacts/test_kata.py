"""Your own tests for kata 12.

`pytest test_kata.py` tries them on your kata.py. `kata catch 12` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import Workspace


@contextmanager
def opened(directory):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = Workspace(Path(directory))
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(name=st.text(max_size=200), content=st.binary())
def test_an_artifact_comes_back(name, content):
    with TemporaryDirectory() as directory, opened(directory) as workspace:
        workspace.save({"step": 1}, attach={name: content})
        assert workspace.read(name) == content


# One more for you to write, a metamorphic relation: attaching some artifacts in one save, or each
# in a save of its own, gives the same names and contents. So does removing some of them afterwards.
