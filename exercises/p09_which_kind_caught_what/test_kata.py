"""Exercise p9. The task is in README.md."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st
from kata import History

from memory_properties.crash import crash_test

CAPACITY = 3
texts = st.sampled_from("abcd")
steps = st.tuples(st.sampled_from(["record", "record", "forget"]), texts)
scripts = st.lists(steps, min_size=5, max_size=8)
briefly = settings(max_examples=15)  # Every test runs on every suspect, to fill in the table.


@contextmanager
def after(script):
    """A new history that has been through the script, and its directory."""
    with TemporaryDirectory() as name:
        history = History(Path(name), CAPACITY)
        for method, text in script:
            getattr(history, method)(text)
        yield history, Path(name)


@briefly
@given(script=scripts)
def test_invariant(script):
    with after(script) as (history, _):
        assert len(history.recent()) <= CAPACITY


@briefly
@given(script=scripts, text=texts)
def test_postcondition(script, text):
    with after(script) as (history, _):
        history.record(text)
        assert history.recent()[-1] == text
        history.forget(text)
        assert text not in history.recent()


@briefly
@given(script=scripts)
def test_metamorphic(script):
    """Forgetting a text that was never recorded changes nothing."""
    with after(script) as (one, _), after([*script, ("forget", "z")]) as (other, _):
        assert one.recent() == other.recent()


@briefly
@given(script=scripts)
def test_round_trip(script):
    with after(script) as (history, directory):
        assert History(directory, CAPACITY).recent() == history.recent()


def test_crash():
    crash_test(
        lambda directory, promise: History(directory, CAPACITY).record("a"),
        lambda directory, promises: History(directory, CAPACITY).recent() in ([], ["a"]),
    )


# Write test_model here.
