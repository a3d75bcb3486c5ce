"""Kata 10's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from hypothesis import strategies as st

from memory_properties.authoring import (
    State,
    add_common_laws,
    add_long_life,
    add_walks,
    pin,
)
from memory_properties.lives.schema_migration import story
from memory_properties.models.migrations import Migrations, effects, versions
from memory_properties.models.state_files import (
    STEP_ERRORS,
    Effect,
    encoded,
    unreadable_files,
)
from memory_properties.models.states import histories, sized
from memory_properties.schema_migration import (
    suite,
)
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, json_objects


@suite.regression("load_gives_the_last_save", history=histories)
@pin(history=[{"n": 0}, {"n": 1}, {"n": 0}])
@pin(history=[{"a": 1, "b": {"c": 1}}, {"b": {}}, {}])
@pin(history=[{"n": 1}, {"n": True}, {"n": 1.0}, sized(1_200_000), {"n": None}])
def _(m: Migrations, history: list[State]) -> None:
    m.load()
    for state in history:
        m.save(state)
        m.load()
        m.reopen()
        m.load()


@suite.regression("the_file_has_the_agreed_format", version=versions, state=json_objects)
@pin(version=3, state={"n": "é"})
@pin(version=0, state={"values": AWKWARD_JSON})
@pin(version=1, state={text: text for text in AWKWARD_TEXT})
@pin(version=20260101, state={"schema_version": 1, "state": {}})
def _(m: Migrations, version: int, state: State) -> None:
    m.start_at(version)
    m.save(state)
    m.load()
    m.plant(version, {"theirs": state})


for data in [encoded(2, {}), encoded(3, {}), *unreadable_files(2)]:
    suite.pin("opening_changes_nothing", data=data)


@suite.regression("other_versions_are_refused", found=versions, ours=versions)
@pin(found=1, ours=2)
@pin(found=3, ours=2)
@pin(found=0, ours=1)
@pin(found=1, ours=0)
@pin(found=10, ours=1)
def _(m: Migrations, found: int, ours: int) -> None:
    m.version = ours
    m.plant(found, {"n": 1})
    m.load()
    m.save({"n": 2})
    m.reopen()
    m.save({"n": 3})
    m.save({"n": 3})


@suite.regression("unreadable_files_are_refused")
@pin(version=1, files=unreadable_files(1))
@pin(version=0, files=unreadable_files(0))
@pin(version=3, files=unreadable_files(3))
def _(m: Migrations, version: int, files: list[bytes]) -> None:
    m.version = version
    for data in files:
        m.plant_unreadable(data)
        m.save({"n": 1})
        m.load()


@suite.regression(
    "steps_run_in_order_once_each",
    found=versions,
    gap=st.integers(1, 3),
    state=json_objects,
    effect=effects,
)
@pin(found=1, gap=1, state={"n": 1}, effect="wrap")
@pin(found=0, gap=3, state={}, effect="wrap")
@pin(found=8, gap=4, state={"n": "é"}, effect="wrap")
@pin(found=1, gap=2, state={"n": 1}, effect="keep")
@pin(found=2, gap=1, state={"n": 1}, effect="empty")
def _(m: Migrations, found: int, gap: int, state: State, effect: Effect) -> None:
    m.version = found + gap
    for spare in (False, True):
        m.plant(found, state)
        if spare:
            m.load()  # Having been refused once must not be held against the migrated file.
        m.migrate(effect, spare=spare)
        m.load()
        m.save({"n": 2})
        m.load()


suite.split("needless_migrations_do_nothing", off="needless_migrations_change_no_state")


@suite.regression("needless_migrations_do_nothing")
@pin(spare=False)
@pin(spare=True)
def _(m: Migrations, spare: bool) -> None:
    m.migrate(spare=spare)
    m.load()
    m.plant(m.version, {"n": 1})
    m.migrate(spare=spare)
    m.plant(m.version - 1, {"n": 1})
    m.migrate()
    m.migrate(spare=spare)


@suite.regression("impossible_migrations_are_refused")
@pin(files=[encoded(5, {"n": 1}), *unreadable_files(4), *unreadable_files(1)], missing=-1)
@pin(files=[encoded(1, {"n": 1})], missing=1)
@pin(files=[encoded(1, {"n": 1})], missing=2)
@pin(files=[encoded(1, {"n": 1}), encoded(3, {})], missing=3)
def _(m: Migrations, files: list[bytes], missing: int) -> None:
    m.version = 4
    for data in files:
        m.write_file(data)
        m.migrate(missing=missing)
        m.migrate(spare=True)


@suite.regression("a_failed_step_changes_nothing")
@pin(failing=1, errors=STEP_ERRORS)
@pin(failing=2, errors=STEP_ERRORS)
@pin(failing=3, errors=STEP_ERRORS)
def _(m: Migrations, failing: int, errors: list[type[Exception]]) -> None:
    m.version = 4
    m.plant(1, {"n": [1]})
    for error in errors:
        m.migrate_and_fail(failing, error)
    m.load()
    m.migrate()


suite.pin("crash_at_any_point_keeps_state_consistent", behind=2, history=[], then=[], effect="keep")
suite.pin(
    "crash_at_any_point_keeps_state_consistent", behind=1, history=[sized(9_000)], then=[{"n": 1}]
)


suite.pin("acknowledged_writes_survive", behind=1, history=[], then=[{"v2": {"a": "é"}}])
suite.pin(
    "acknowledged_writes_survive", behind=1, history=[sized(9_000), {"n": 1}], then=[{"n": 2}]
)


def exercise_every_write(m: Migrations, name: str, value: str) -> None:
    m.save({name: [value]})
    m.start_at(m.version + 1)
    m.migrate()
    m.load()
    m.save({name: [value], "nested": {"list": [value]}})


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.save({"n": n}),
        lambda m, _: m.load(),
        lambda m, _: m.migrate(),
        lambda m, _: m.migrate_and_fail(m.version - 1, RuntimeError),
        lambda m, _: m.start_at(m.version + 1),
    ],
)
add_walks(suite)
add_long_life(suite, story)
