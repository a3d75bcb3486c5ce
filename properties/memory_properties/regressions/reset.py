"""Kata 3's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from hypothesis import strategies as st

from memory_properties.authoring import (
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
    pin,
    stopped_clock,
    varied,
)
from memory_properties.canaries import marker
from memory_properties.lives.reset import story
from memory_properties.models.windows import LARGEST
from memory_properties.overlaps.reset import races
from memory_properties.reset import (
    Session,
    remember,
    suite,
)
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LONG_TEXT,
    LONGEST_ID,
    LOOKALIKES,
    id_families,
    texts,
    words,
)


@suite.regression(
    "reads_back_what_was_set", values=st.lists(words | st.just(""), min_size=1, max_size=4)
)
@pin(values=["a", "b", "a", ""])
def _(m: Session, values: list[str]) -> None:
    m.get("k")
    m.set("other", "x")
    for value in values:
        m.set("k", value)
        m.get("k")


@suite.regression("recent_gives_the_last_five")
@suite.regression("recent_gives_the_latest", said=st.lists(words, max_size=8))
@pin(said=["b", "a", "a"])
@pin(said=[*"gfedcbazyxwv"])
@pin(said=["a long text " * 40])
def _(m: Session, said: list[str]) -> None:
    with stopped_clock():
        m.recent()
        for text in said:
            m.record(text)
            m.recent()


@suite.regression("recent_gives_the_latest")
def _(m: Session) -> None:
    """A query with a limit may read the oldest rows, which shows only once there are more."""
    for number in range(max(101, min(m.window + 1, LARGEST))):
        m.record(f"t{number}")


suite.split("recent_gives_the_last_five", off="recent_gives_the_latest")


@suite.regression("survives_reopening")
def _(m: Session) -> None:
    for text in "abcdefghijkl":
        m.set("k" if text in "ab" else text, text)
        m.reopen()
        m.record(text)
        m.reopen()
        if text in "ab":
            m.assert_matches_model()


@suite.regression(
    "any_text_survives", items=id_families() | st.lists(texts, min_size=1, max_size=2)
)
@pin(items=AWKWARD_TEXT)
@pin(items=[LONG_TEXT])
@pin(items=["texts", "recent", "values", "history", "episodes", "log", *LOOKALIKES])
def _(m: Session, items: list[str]) -> None:
    for number, text in enumerate(items, start=1):
        name = text[:LONGEST_ID]
        m.get(name)  # A miss must stay a miss, and not fall back on a similar name.
        m.set(name, text)
        m.record(text)
        if number % 5 == 0:  # Before it rotates out.
            m.reopen()
            m.recent()
    m.reopen()


@suite.regression("reset_empties_the_store")
@pin(count=1, reopen=False)
@pin(count=0, reopen=False)
@pin(count=1, reopen=True)
@pin(count=7, reopen=True)
@pin(count=1, reopen=False, text="")
def _(m: Session, count: int, reopen: bool, text: str = "v") -> None:
    for number in range(count):
        m.record(text and f"t{number}")
        m.set(f"n{number}", text)
    m.assert_matches_model()  # Reading may fill a cache.
    if reopen:
        m.reopen()
    m.reset()
    m.assert_matches_model()
    m.reopen()
    m.assert_matches_model()
    m.reset()
    m.reset()


@suite.regression(
    "works_like_new_after_reset",
    before=st.integers(0, 7),
    after=st.integers(1, 7),
    reopen=st.booleans(),
)
@pin(before=1, after=1, reopen=False)
@pin(before=3, after=7, reopen=False)
@pin(before=7, after=3, reopen=True)
def _(m: Session, before: int, after: int, reopen: bool) -> None:
    for count in (before, after, before):
        for number in range(count):
            m.set(f"n{number}", "v")
            m.record(f"t{number}")
        m.assert_matches_model()
        m.reset()
        if reopen:
            m.reopen()
    remember(m, "t0")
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
    m.assert_matches_model()
    if reopen:
        m.reopen()
    m.reset()


@suite.regression("reset_erases_the_files")
@pin(count=1, reopen=False)
@pin(count=7, reopen=False)
@pin(count=7, reopen=True)
@pin(count=1, reopen=False, only="names")  # Half empty is not "nothing to reset".
@pin(count=1, reopen=False, only="texts")
def _(m: Session, count: int, reopen: bool, only: str = "") -> None:
    _store_markers_and_reset(m, count, reopen, only)
    _store_markers_and_reset(m, min(count, 1), reopen)


@suite.regression("holds_nothing_after_reset")
@pin(count=1, reopen=False)
@pin(count=7, reopen=False)
@pin(count=7, reopen=True)
def _(m: Session, count: int, reopen: bool) -> None:
    _store_markers_and_reset(m, count, reopen)


def exercise_every_write(m: Session, name: str, value: str) -> None:
    m.get(name)
    m.set(name, "old")
    m.record("old")
    m.assert_matches_model()
    m.reset()
    m.set(name, value)
    m.record(value)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.set("k", varied(m, n)),
        lambda m, n: m.record(varied(m, n)),
        lambda m, _: m.get("k"),
        lambda m, _: m.recent(),
        lambda m, _: m.reset(),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_race_laws(suite, races)
