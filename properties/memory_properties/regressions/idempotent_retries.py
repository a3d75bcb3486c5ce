"""Kata 9's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from itertools import product
from typing import Any

from hypothesis import strategies as st

from memory_properties.authoring import (
    Json,
    State,
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
    pin,
)
from memory_properties.idempotent_retries import (
    recovery_loses_no_call,
    suite,
)
from memory_properties.lives.idempotent_retries import story
from memory_properties.models.retries import ARGS, Retries
from memory_properties.models.tool_calls import LOOKUP_ERRORS, TOOL_ERRORS, Failure
from memory_properties.overlaps.idempotent_retries import races
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LOOKALIKES,
    id_families,
    json_objects,
    json_values,
    texts,
)

FALSY: list[Json] = [None, False, 0, "", [], {}]


@suite.regression("new_ids_always_run", names=id_families())
@pin(names=["a", "b"])
@pin(names=LOOKALIKES)
def _(m: Retries, names: list[str]) -> None:
    m.call_all(names[::2])
    for call_id in names[1::2]:
        m.call(call_id, lookup=True)


@suite.regression(
    "retries_return_the_first_result",
    args=json_objects,
    results=st.lists(json_values, min_size=1, max_size=2),
)
@pin(args=ARGS, results=["sent"])
@pin(args={}, results=FALSY)
@pin(
    args={"a": 1, "b": {"c": [0.0, {"e": 1, "f": 2}], "d": 2}},
    results=[{"error": "x"}, "pending", "started"],
)
def _(m: Retries, args: State, results: list[Json]) -> None:
    for number, result in enumerate(results):
        m.call(f"c{number}", args, result)
    m.call("c0", rewritten(args), lookup=True)


def rewritten(value: Any) -> Any:
    """The same Json, with its keys in reverse order."""
    if isinstance(value, dict):
        return {key: rewritten(value[key]) for key in reversed(value)}
    if isinstance(value, list):
        return [rewritten(item) for item in value]
    return value


@suite.regression("survives_reopening")
def _(m: Retries) -> None:
    for turn in range(2):
        for number, result in enumerate(["sent", *FALSY]):
            m.call(f"c{turn}n{number}", {"n": number, "x": "y"}, result)
        m.reopen()
        m.call("c0n0", {"x": "y", "n": 0})


@suite.regression("any_text_is_a_valid_id", names=st.lists(texts, min_size=1, max_size=2))
@pin(names=AWKWARD_TEXT)
def _(m: Retries, names: list[str]) -> None:
    m.call_all(names)
    m.reopen()


@suite.regression("any_json_survives", values=st.lists(json_values, min_size=1, max_size=2))
@pin(values=[*AWKWARD_JSON, [*AWKWARD_TEXT], "x" * 100_000])
def _(m: Retries, values: list[Json]) -> None:
    for number, value in enumerate(values):
        m.call(f"c{number}", {"value": value}, value)
    m.assert_matches_model()
    m.reopen()


@suite.regression("doubt_is_settled_or_reported")
@pin(errors=TOOL_ERRORS[:1], results=["sent"])
@pin(errors=TOOL_ERRORS[1:], results=["sent"])
@pin(errors=TOOL_ERRORS[:1], results=FALSY)
def _(m: Retries, errors: list[type[Exception]], results: list[Json]) -> None:
    moments: list[Failure] = ["after", "before"]
    cases = product(errors, results, moments, (False, True))
    for number, (error, result, fails, later) in enumerate(cases):
        call_id = f"c{number}"
        m.call(call_id, ARGS, result, fails=fails, error=error, lookup=later)
        if later:
            m.reopen()
        m.retry(call_id)
        m.fail_to_look_up(call_id, LOOKUP_ERRORS[number % len(LOOKUP_ERRORS)])
        if later:  # Even the attempt that would settle it may fail.
            m.call(call_id, lookup=True, fails="after", error=error)
            m.retry(call_id)
        m.retry(call_id, lookup=True)
        m.retry(call_id)
    m.reopen()


@suite.regression(
    "changed_arguments_are_refused",
    pairs=st.lists(st.tuples(json_values, json_values), min_size=1, max_size=2),
)
@pin(pairs=[("ann", "bob")])
@pin(pairs=[(1, True), (False, 0), ([0.0], [False]), (1, "1"), (None, "None"), ("a", "A")])
@pin(pairs=[([1, 2], [2, 1]), ([], {}), ({}, {"a": None}), ({"a": 1}, [["a", 1]]), (-1, -2)])
@pin(pairs=[(2**53, 2**53 + 1), (0.3, 0.1 + 0.2), ("x" * 999 + "a", "x" * 999 + "b")])
@pin(pairs=[("ann", "bob")], amended=True)
def _(m: Retries, pairs: list[tuple[Json, Json]], amended: bool = False) -> None:
    for number, (first, second) in enumerate(pairs):
        if amended:  # Before its effect a call may take new arguments. Those that run count.
            m.call(f"done{number}", {"to": second}, fails="before")
            m.call(f"doubt{number}", {"to": second}, fails="before")
        m.call(f"done{number}", {"to": first}, lookup=amended)
        m.call(f"doubt{number}", {"to": first}, lookup=amended, fails="after")
        for call_id in (f"done{number}", f"doubt{number}"):
            for changed in ({"to": second}, {"to": first, "cc": None}, {}):
                m.call(call_id, changed, lookup=True)
            m.reopen()
            m.call(call_id, {"to": second})
    m.settle()


suite.pin("recovery_loses_no_call", names=["a", "b"], lookup=False, again="retry")
suite.pin("recovery_loses_no_call", names=["é"], lookup=True, again="new")


@suite.regression("recovery_loses_no_call")
def _(m: Retries) -> None:
    m.call_all([f"earlier{number}" for number in range(20)])  # Opening may compact them.
    recovery_loses_no_call(m, ["a"], lookup=False, again="")


def exercise_every_write(m: Retries, name: str, value: str) -> None:
    for call_id in (name + value, name):
        m.call(call_id, {"list": [value]}, {"list": [value]})
    m.call(f"{value} in doubt", ARGS, [value], fails="after")
    m.retry(f"{value} in doubt", lookup=True)


add_common_laws(suite, exercise_every_write)
add_walks(suite)
add_long_life(suite, story)
add_race_laws(suite, races)
