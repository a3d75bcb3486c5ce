"""Your own tests for kata 9.

`pytest test_kata.py` tries them on your kata.py. `kata catch 9` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import CallJournal


@contextmanager
def opened(directory):
    """Some right solutions have a close(), and need it called before they are opened again."""
    store = CallJournal(Path(directory))
    try:
        yield store
    finally:
        if hasattr(store, "close"):
            store.close()


@given(call_id=st.text(max_size=200), result=st.none() | st.integers(-9, 9))
def test_a_retry_gives_the_first_result(call_id, result):
    effects = []

    def execute(call_id, args):
        effects.append(call_id)
        return result

    with TemporaryDirectory() as directory, opened(directory) as journal:
        for _ in range(2):
            assert journal.call(call_id, {"to": "ann"}, execute) == result
    assert effects == [call_id]


# One more for you to write: let execute raise after its effect, and then let lookup raise
# TimeoutError too. The tool is not run again, and a later retry with a lookup that works settles
# the call.
