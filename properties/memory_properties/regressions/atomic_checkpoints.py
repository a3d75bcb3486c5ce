"""Kata 8's laws again, with the inputs and orders of calls that have caught wrong solutions."""

import os
from contextlib import suppress
from functools import partial
from typing import Any

from memory_properties.atomic_checkpoints import (
    NOT_JSON,
    Checkpoints,
    nothing_piles_up,
    suite,
)
from memory_properties.authoring import (
    State,
    StoreRaised,
    accepts,
    add_common_laws,
    add_long_life,
    add_walks,
    any_of,
    pin,
    stopped_clock,
)
from memory_properties.lives.atomic_checkpoints import story
from memory_properties.models.rich_values import RICH_VALUES, forms_of
from memory_properties.models.states import MIB, counted, histories, sized
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, json_objects


@suite.regression("load_gives_the_last_save", history=histories)
@pin(history=[{"n": 0}, {"n": 1}, {"n": 0}])
@pin(history=[{"a": 1, "b": {"c": 1}}, {"b": {}}, {}])
@pin(history=[{"n": 1}, {"n": True}, {"n": 1.0}, {"n": 0}, {"n": False}, {"n": None}])
@pin(history=counted(13))
@pin(history=[sized(100), sized(5_000, 1), sized(70_000, 2), sized(2_200_000, 3), {"n": 4}])
def _(m: Checkpoints, history: list[State]) -> None:
    m.load()
    for state in history:
        m.save(state)
        m.load()


@suite.regression("survives_reopening", history=histories)
@pin(history=[{}, {"n": 1}, {"n": True}, {}])
@pin(history=[sized(1_200_000), {"n": 1}, sized(70_000, 2)])
@pin(history=counted(13))
def _(m: Checkpoints, history: list[State]) -> None:
    m.reopen()
    m.load()
    for state in history:
        m.save(state)
        m.reopen()
        m.load()
    for state in history[:3]:  # A new instance may be asked to save before it has loaded.
        m.reopen()
        m.save(state)
    m.reopen()


@suite.regression("any_json_survives", state=json_objects)
@pin(state={"values": AWKWARD_JSON})
@pin(state={text: text for text in AWKWARD_TEXT})
@pin(state=dict.fromkeys(("state", "data", "version", "seq", "checksum", "crc", "id")))
def _(m: Checkpoints, state: State) -> None:
    m.save(state)
    m.load()
    m.reopen()


@suite.regression("saves_at_one_instant_keep_their_order")
@pin(history=[{"n": number} for number in (5, 9, 1, 7, 3, 8, 2, 6, 0, 4, 11, 10)])
def _(m: Checkpoints, history: list[State]) -> None:
    m.log("# the clock stands still")
    with stopped_clock():
        for state in history:
            m.save(state)
            m.load()
            if m.can_reopen:
                instant = m.folder.parent.stat().st_mtime
                for path in m.files():
                    os.utime(m.folder / path, (instant, instant))
                m.open()
                m.load()


@suite.regression("what_save_accepts_load_gives_back")
@pin(values=RICH_VALUES, padding=0)
@pin(values=RICH_VALUES, padding=10_000)  # A buffer has been flushed when the value is reached.
def _(m: Checkpoints, values: list[Any], padding: int) -> None:
    def holding(value: Any) -> State:
        return {"a": "x" * padding, "b": [{"c": value}]}

    for number, value in enumerate(values):
        m.save({"n": number})
        is_saved = accepts(partial(m.store.save, holding(value)))
        allowed = any_of(map(holding, forms_of(value)) if is_saved else m.model.visible)
        assert m.store.load() in allowed
        m.reopen()
        assert m.store.load() in allowed
    m.save({"n": -1})


suite.split("bad_states_are_refused", off="what_save_accepts_load_gives_back")


@suite.regression("bad_states_are_refused")
def _(m: Checkpoints) -> None:
    for number, bad in enumerate(NOT_JSON):
        for depth in (0, 1):
            m.save_bad_state(bad, depth)
            m.load()
            m.reopen()
            m.load()
            m.save_bad_state(bad, depth)
            m.save({"n": number})


suite.pin(
    "crash_at_any_point_keeps_state_consistent",
    history=[{"a": "é", "b": 1}, sized(9_000), {"a": 2, "b": 2}],
    then=[None, {"n": 3}],
)


suite.pin("acknowledged_saves_survive", history=counted(2), then=[None, {"n": 1}])
suite.pin(
    "acknowledged_saves_survive", history=[sized(9_000), {"a": "é"}, sized(600, 2)], then=[{"n": 3}]
)
suite.pin("acknowledged_saves_survive", history=counted(105), then=[])
suite.pin(
    "acknowledged_saves_survive", history=[sized(MIB)], then=[]
)  # Just over a whole number of chunks, of any usual size.
suite.pin(
    "acknowledged_saves_survive", history=[sized(100_000, number) for number in range(20)], then=[]
)


suite.pin("failed_writes_are_never_acknowledged", before=counted(2), state=sized(9_000), retry=True)


@suite.regression("nothing_piles_up")
@pin(saves=12, size=10, between="refusal")
@pin(saves=12, size=10, between="reopening")
@pin(saves=14, size=500_000, between="nothing")
@pin(saves=20, size=250_000, between="reopening")
@pin(saves=2, size=10, between="kills")
def _(m: Checkpoints, saves: int, size: int, between: str) -> None:
    for number in range(2, saves + 1):
        m.save(sized(size, number))
        if between == "refusal":
            with suppress(StoreRaised), m.expecting_errors():
                m.store.save({"bad": NOT_JSON[1]})
        elif between == "reopening":
            m.reopen()
    save_and_measure = partial(nothing_piles_up, m, saves=1, size=size)
    if between == "kills":
        m.crash_in_a_row(lambda: m.save(sized(size, 0)), save_and_measure)
    else:
        save_and_measure()


def exercise_every_write(m: Checkpoints, name: str, value: str) -> None:
    with m.mounted():
        m.save({name: [value], "id": name, "nested": {"list": [value]}})


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.save({"n": n}),
        lambda m, _: m.save({"n": 0}),
        lambda m, _: m.save_bad_state(NOT_JSON[1]),
        lambda m, _: m.load(),
    ],
)
add_walks(suite)
add_long_life(suite, story)
