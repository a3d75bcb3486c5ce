"""Kata 3: after a reset nothing is left, in the answers, on disk or in the object.

A store that saves nothing forgets perfectly, so the laws about remembering come first.
"""

from pathlib import Path
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Id,
    Machine,
    Suite,
    Text,
    expect_gone,
    expect_not_held,
    pin,
    reopen,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.models.windows import own_window
from memory_properties.strategies import LONGEST_ID, family_ids, marked_texts, texts, words

__all__ = ["SessionMemory", "check", "suite", "tests"]


class SessionMemory(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def set(self, name: str, value: str) -> None: ...
    def get(self, name: str) -> str | None: ...
    def record(self, text: str) -> None: ...
    def recent(self) -> list[str]: ...
    def reset(self) -> None: ...


Markers = set[str]

names = family_ids("name") | st.integers(10, 12).map(marker)
conversations = st.lists(words, max_size=8)


class Session(Machine[SessionMemory]):
    """The model is a dict and a list. A reset replaces both with empty ones."""

    fixtures = ("window",)

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.values: dict[str, str] = {}
        self.texts: list[str] = []
        #: Every name ever used, in order, and the markers stored since the last reset.
        self.names: dict[str, None] = {}
        self.markers: Markers = set()

    @rule(name=names, value=marked_texts)
    @step
    def set(self, name: Id, value: Text) -> None:
        self.names[name] = None
        self.store.set(name, value)
        self.values[name] = value
        self.markers |= markers_in([name, value])

    @rule(name=names)
    @step
    def get(self, name: Id) -> None:
        assert self.store.get(name) == self.values.get(name)

    @rule(text=marked_texts)
    @step
    def record(self, text: Text) -> None:
        self.store.record(text)
        self.texts.append(text)
        self.markers |= markers_in(text)

    @rule()
    @step
    def recent(self) -> None:
        if not self.texts or self.can_rely_on("recent_gives_the_latest"):
            assert self.store.recent() == self.texts[-self.window :]

    @property
    def window(self) -> int:
        """Five is a convention. The other laws go by the number that the store itself keeps."""
        is_a_gap = self.example.law.name in self.options.known_gaps  # Held to the whole contract.
        demands = self.can_rely_on if is_a_gap else self.is_checking
        return 5 if demands("recent_gives_the_last_five") else own_window(self, len(self.texts))

    @rule()
    @step
    def reset(self) -> None:
        self.store.reset()
        self.values, self.texts = {}, []
        erased, self.markers = self.markers, set()
        if self.is_checking("holds_nothing_after_reset"):
            expect_not_held(self, erased)
        if self.is_checking("reset_erases_the_files"):
            expect_gone(self, erased, stored_by=remember)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        for name in self.names:
            self.get(name)
        self.recent()


def remember(store: SessionMemory | Session, text: str) -> None:
    """Store `text` in both ways that there are."""
    store.set("k", text)
    store.record(text)


suite = Suite("reset", SessionMemory, Session, regressions="memory_properties.regressions.reset")


@suite.law(needs=["set", "get"], values=st.lists(words | st.just(""), min_size=1, max_size=4))
@pin(values=["a", ""])  # The last value counts even if it is falsy.
def reads_back_what_was_set(store: SessionMemory, values: list[str]) -> None:
    """`get` gives the last value set under a name, and `None` for a name that was never set."""
    assert store.get("k") is None
    for value in values:
        store.set("k", value)
        assert store.get("k") == value


@suite.law(needs=["record", "recent"], said=conversations)
@pin(said=[*"fedcba"])  # More than five, and not in the order of the alphabet.
def recent_gives_the_latest(store: SessionMemory, window: int, said: list[str]) -> None:
    """`recent` gives the latest texts, whole, oldest first, repeats included."""
    for text in said:
        store.record(text)
    assert store.recent() == said[-window:]


@suite.convention(needs=["record", "recent"], said=conversations)
@pin(said=[*"fedcba"])  # One too many.
def recent_gives_the_last_five(store: SessionMemory, said: list[str]) -> None:
    """`recent` gives 5 texts, or all of them if there are fewer."""
    for text in said:
        store.record(text)
    assert store.recent() == said[-5:]


@suite.law()
def survives_reopening(store: SessionMemory) -> None:
    """A new instance on the same directory gives the same answers, and can go on writing."""
    remember(store, "a")
    reopen(store)
    assert store.get("k") == "a"
    assert store.recent() == ["a"]


@suite.law(about="both", text=texts)
@pin(text="a\nb")  # Two records, to a store that keeps one on each line.
def any_text_survives(store: SessionMemory, text: str) -> None:
    """Any text can be a name, a value or a recorded text, and names are compared exactly."""
    name = text[:LONGEST_ID]
    store.set(name, text)
    store.record(text)
    reopen(store)
    assert store.get(name) == text
    assert store.recent() == [text]


@suite.law(needs=["reset"])
@pin(reopening=False)
@pin(reopening=True)  # Clearing only the attributes lets the files bring everything back.
def reset_empties_the_store(store: SessionMemory, reopening: bool) -> None:
    """After `reset` the store answers as an empty one, reopened or not, however much it held."""
    remember(store, "a")
    store.reset()
    if reopening:
        reopen(store)
    assert store.get("k") is None
    assert store.recent() == []


@suite.law(needs=["reset"], before=conversations, after=conversations)
@pin(before=["a"], after=["b"])
def works_like_new_after_reset(
    store: SessionMemory, window: int, before: list[str], after: list[str]
) -> None:
    """What is written after a reset is kept, as in a new store, and brings nothing old back."""
    for text in before:
        remember(store, text)
    store.reset()
    for text in after:
        store.record(text)
    assert store.recent() == after[-window:]
    assert store.get("k") is None


@suite.law(needs=["reset"])
def reset_erases_the_files(store: SessionMemory) -> None:
    """When `reset` returns, no file's name or bytes hold anything that was stored before it.

    Backups, indexes, free pages and write-ahead logs all count.
    """
    secret = marker(0)  # Text so distinctive that a search can find it, even in base64.
    remember(store, secret)
    store.reset()
    # Finding nothing means something only if stored text can be found. `stored_by` is to try that.
    expect_gone(store, secret, stored_by=remember)


@suite.law(needs=["reset"])
def holds_nothing_after_reset(store: SessionMemory) -> None:
    """After `reset` the object holds no name, value or text from before it, in any attribute."""
    remember(store, marker(0))
    store.reset()
    expect_not_held(store, marker(0))


check, tests = suite.check, suite.tests
