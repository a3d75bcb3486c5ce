"""Kata 17's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from collections.abc import Iterator

from memory_properties.authoring import (
    Json,
    add_common_laws,
    add_long_life,
    add_walks,
    copied,
    mutate,
    pin,
    race_law,
    varied,
)
from memory_properties.lives.two_writers import story
from memory_properties.models.shared import ERRORS, Model, Sharing
from memory_properties.races import Race
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LONG_TEXT,
    LONGEST_ID,
    LOOKALIKES,
)
from memory_properties.two_writers import (
    suite,
    write_against_read,
    write_against_write,
)


@suite.regression("items_come_back_in_order")
def _(m: Sharing) -> None:
    for text in "baac":
        m.items()
        m.append(text)


@suite.regression("update_stores_what_change_gives")
@pin(values=[1, True, 1.0, None, 0, False, 0.0, "", [], {}, [1], [True], {"a": 1}, {"b": 1}])
@pin(values=AWKWARD_JSON)
def _(m: Sharing, values: list[Json]) -> None:
    for value in values:
        m.set("k", value)
        m.get("k")
    for value in values:
        m.set("j", value)
        m.reopen()
        m.wrap("j")


@suite.regression("a_failed_change_changes_nothing")
def _(m: Sharing) -> None:
    for error in ERRORS:
        m.fail_to_update("k", error)
        m.set("k", error.__name__)
        m.append("a")
    m.fail_to_update("k", ValueError)
    m.reopen()


@suite.regression("each_job_is_claimed_once")
def _(m: Sharing) -> None:
    """Jobs, keys and items have nothing to do with each other, whatever they are called."""
    names = ["a", "items", "values", "claims", "claim:a", "claims/a", "job:a", "version"]
    m.claim("a")
    m.append("a")
    for name in names:
        m.get(name)
        m.set(name, "v")
        m.claim(name)


@suite.regression("reset_clears_everything")
@pin(reopening=False)
@pin(reopening=True)
def _(m: Sharing, reopening: bool) -> None:
    m.reset()
    for value in "ab":
        exercise_every_write(m, "k", value)
        m.assert_matches_model()
        m.reset()
        if reopening:
            m.reopen()
        m.assert_matches_model()
    m.claim("k")


@suite.regression("survives_reopening")
def _(m: Sharing) -> None:
    for name in "kj":
        m.reopen()
        exercise_every_write(m, name, name)
    m.reopen()


@suite.regression("any_text_survives")
@pin(texts=AWKWARD_TEXT)
@pin(texts=LOOKALIKES)
@pin(texts=[LONG_TEXT, "🙂" * LONGEST_ID])
def _(m: Sharing, texts: list[str]) -> None:
    for text in texts:
        exercise_every_write(m, text[:LONGEST_ID], text)
    m.reopen()


def exercise_every_write(m: Sharing, name: str, value: str) -> None:
    m.append(value)
    m.set(name, [value])
    m.claim(name)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.append(varied(m, n)),
        lambda m, n: m.set("k", varied(m, n)),
        lambda m, _: m.claim("k"),
        lambda m, _: m.reset(),
    ],
)


@suite.regression("values_are_copied")
def _(m: Sharing) -> None:
    """What `change` returns is the caller's too."""
    value: Json = m.stand_ins.swap("values", {"list": [1]})
    key, mine = m.stand_ins.swap("ids", "k"), copied(value)

    def give_mine(_: Json) -> Json:
        return mine  # type: ignore[no-any-return]

    m.store.update(key, give_mine)
    m.model.values[key] = value
    if mutate(mine):
        m.log("# the caller changes the value that give_mine returned")
    m.get(key)


@race_law(suite, "tasks", model=Model)
def safe_between_tasks() -> Iterator[Race]:
    """For an async store: calls from two tasks at once answer as they would in some order."""
    yield from (*write_against_write(), *write_against_read())


add_walks(suite)
add_long_life(suite, story)
