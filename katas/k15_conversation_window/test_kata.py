"""Your own tests for kata 15.

`pytest test_kata.py` tries them on your kata.py. `kata catch 15` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import Conversation

SYSTEM = {"role": "system", "content": "Be brief."}


def one_each(message):
    return 1


@contextmanager
def opened(directory, budget):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = Conversation(Path(directory), budget, one_each)
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(questions=st.lists(st.text("ab"), max_size=6), budget=st.integers(1, 5))
def test_the_system_message_comes_first(questions, budget):
    with TemporaryDirectory() as directory, opened(directory, budget) as store:
        store.add(SYSTEM)
        for question in questions:
            store.add({"role": "user", "content": question})
        assert store.window()[:1] == [SYSTEM]


# One more for you to write, another postcondition: generate turns with tool calls in them, and
# claim that every tool message in the window comes after the call that it answers.
