"""Your own tests for kata 16.

`pytest test_kata.py` tries them on your kata.py. `kata catch 16` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import SearchableMemory

from memory_properties.vectors import embed

owners = st.sampled_from(["ann", "bob"])
texts = st.sampled_from(["tea", "jam", "rum", "pie"])


@contextmanager
def opened(directory):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = SearchableMemory(Path(directory), embed)
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(earlier=st.lists(st.tuples(owners, texts), max_size=5), text=texts)
def test_a_text_is_its_own_best_match(earlier, text):
    with TemporaryDirectory() as directory, opened(directory) as store:
        for owner, other in earlier:
            store.add(owner, other, {})
        store.add("ann", text, {})
        assert [found for _, found in store.search("ann", text, 1)] == [text]


# One more for you to write, a metamorphic relation: adding a memory and deleting it again leaves
# the texts that each search finds as they were, also after reopening.
