"""Kata 3: after a reset nothing is left, in the answers, on disk or in the object."""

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
    add_common_laws,
    expect_gone,
    expect_not_held,
    pin,
    step,
    stopped_clock,
    varied,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LONG_TEXT,
    LONGEST_ID,
    LOOKALIKES,
    family_ids,
    id_families,
    marked_texts,
    texts,
    words,
)

__all__ = ["SessionMemory", "check", "tests"]


class SessionMemory(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def set(self, name: str, value: str) -> None: ...
    def get(self, name: str) -> str | None: ...
    def record(self, text: str) -> None: ...
    def recent(self) -> list[str]: ...
    def reset(self) -> None: ...


Markers = set[str]
names = family_ids("name") | st.integers(10, 12).map(marker)


class Session(Machine[SessionMemory]):
    """The model is a dict and a list. A reset replaces both with empty ones."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.values: dict[str, str] = {}
        self.texts: list[str] = []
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
        self.expect(self.store.get(name), self.values.get(name))

    @rule(text=marked_texts)
    @step
    def record(self, text: Text) -> None:
        self.store.record(text)
        self.texts.append(text)
        self.markers |= markers_in(text)

    @rule()
    @step
    def recent(self) -> None:
        if not self.texts or self.can_rely_on("recent_gives_the_last_five"):
            self.expect(self.store.recent(), self.texts[-5:])

    @rule()
    @step
    def reset(self) -> None:
        self.store.reset()
        self.values, self.texts = {}, []
        erased, self.markers = self.markers, set()
        if self.is_checking("holds_nothing_after_reset"):
            expect_not_held(self, erased)
        if self.is_checking("reset_erases_the_files"):
            expect_gone(self, erased, Session.fill)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def fill(self, text: str) -> None:
        self.set("k", text)
        self.record(text)

    def assert_matches_model(self) -> None:
        for name in self.names:
            self.get(name)
        self.recent()


suite = Suite("reset", SessionMemory, Session)


@suite.law(needs=["set", "get"], values=st.lists(words | st.just(""), min_size=1, max_size=4))
@pin(values=["a", "b", "a", ""])
def reads_back_what_was_set(m: Session, values: list[str]) -> None:
    """`get` gives the last value set under a name, and `None` for a name that was never set."""
    m.get("k")
    m.set("other", "x")
    for value in values:
        m.set("k", value)
        m.get("k")


@suite.law(needs=["record", "recent"], said=st.lists(words, max_size=8))
@pin(said=["b", "a", "a"])
@pin(said=[*"gfedcbazyxwv"])
@pin(said=["a long text " * 40])
def recent_gives_the_last_five(m: Session, said: list[str]) -> None:
    """`recent` gives the last 5 texts, whole, oldest first, repeats included."""
    with stopped_clock():
        m.recent()
        for text in said:
            m.record(text)
            m.recent()


@suite.law()
@pin(churn=0)
@pin(churn=130)
@pin(churn=400, every=20)
def survives_reopening(m: Session, churn: int, every: int = 130) -> None:
    """A new instance on the same directory gives the same answers, and can go on writing."""
    if churn:  # A log is compacted, or goes on in more files than sort by name.
        m.set("k", "" if m.can_rely_on("reads_back_what_was_set") else "v")
        m.record("t")
        for number in range(1, churn + 1):
            m.set("busy", f"v{number}")
            if number % every == 0:
                m.reopen()
                m.assert_matches_model()
        return
    for text in "abcdefghijkl":
        m.set("k" if text in "ab" else text, text)
        m.reopen()
        m.record(text)
        m.reopen()
        if text in "ab":
            m.assert_matches_model()


@suite.law(about="both", items=id_families() | st.lists(texts, min_size=1, max_size=2))
@pin(items=AWKWARD_TEXT)
@pin(items=[LONG_TEXT])
@pin(items=["texts", "recent", "values", "history", "episodes", "log", *LOOKALIKES])
def any_text_survives(m: Session, items: list[str]) -> None:
    """Any text can be a name, a value or a recorded text, and names are compared exactly."""
    for number, text in enumerate(items, start=1):
        name = text[:LONGEST_ID]
        m.get(name)  # A miss must stay a miss, and not fall back on a similar name.
        m.set(name, text)
        m.record(text)
        if number % 5 == 0:  # Before it rotates out.
            m.reopen()
            m.recent()
    m.reopen()


@suite.law(needs=["reset"])
@pin(count=1, reopen=False)
@pin(count=0, reopen=False)
@pin(count=1, reopen=True)
@pin(count=7, reopen=True)
@pin(count=1, reopen=False, text="")
@pin(count=510, reopen=False)
def reset_empties_the_store(m: Session, count: int, reopen: bool, text: str = "v") -> None:
    """After `reset` the store answers as an empty one, reopened or not, however much it held."""
    for number in range(count):
        if number < 130:
            m.record(text and f"t{number}")
        m.set(f"n{number}", text)
    if count < 10:
        m.assert_matches_model()  # Reading may fill a cache.
    if reopen:
        m.reopen()
    m.reset()
    m.assert_matches_model()
    m.reopen()
    m.assert_matches_model()
    m.reset()
    m.reset()


@suite.law(needs=["reset"], before=st.integers(0, 7), after=st.integers(1, 7), reopen=st.booleans())
@pin(before=1, after=1, reopen=False)
@pin(before=3, after=7, reopen=False)
@pin(before=7, after=3, reopen=True)
def works_like_new_after_reset(m: Session, before: int, after: int, reopen: bool) -> None:
    """What is written after a reset is kept, as in a new store, and brings nothing old back."""
    for count in (before, after, before):
        for number in range(count):
            m.set(f"n{number}", "v")
            m.record(f"t{number}")
        m.assert_matches_model()
        m.reset()
        if reopen:
            m.reopen()
    m.fill("t0")
    m.assert_matches_model()
    m.reopen()


def _store_markers_and_reset(m: Session, count: int, reopen: bool, only: str = "") -> None:
    """Names, values and texts, some of them overwritten or rotated out before the reset."""
    for number in range(count):
        name, old, new, text = (marker(4 * number + part) for part in range(4))
        if only != "texts":
            m.set(name, old)
            m.set(name, (new + " ") * 500 if number == 2 else new)  # One spills over a page.
        if only != "names":
            m.record(text)
    if count < 10:
        m.assert_matches_model()
    if reopen:
        m.reopen()
    m.reset()


@suite.law(needs=["reset"])
@pin(count=1, reopen=False)
@pin(count=7, reopen=False)
@pin(count=7, reopen=True)
@pin(count=1, reopen=False, only="names")  # Half empty is not "nothing to reset".
@pin(count=1, reopen=False, only="texts")
@pin(count=120, reopen=False)
def reset_erases_the_files(m: Session, count: int, reopen: bool, only: str = "") -> None:
    """When `reset` returns, no file's name or bytes hold anything that was stored before it.

    Backups, indexes, free pages and write-ahead logs all count.
    """
    _store_markers_and_reset(m, count, reopen, only)
    _store_markers_and_reset(m, min(count, 1), reopen)


@suite.law(needs=["reset"])
@pin(count=1, reopen=False)
@pin(count=7, reopen=False)
@pin(count=7, reopen=True)
def holds_nothing_after_reset(m: Session, count: int, reopen: bool) -> None:
    """After `reset` the object holds no name, value or text from before it, in any attribute."""
    _store_markers_and_reset(m, count, reopen)


def tour(m: Session, name: str, value: str) -> None:
    m.get(name)
    m.set(name, "old")
    m.record("old")
    m.assert_matches_model()
    m.reset()
    m.set(name, value)
    m.record(value)


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.set("k", varied(m, n)),
        lambda m, n: m.record(varied(m, n)),
        lambda m, _: m.get("k"),
        lambda m, _: m.recent(),
        lambda m, _: m.reset(),
    ],
)
check, tests = suite.check, suite.tests
