"""Kata 4's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from collections.abc import Collection, Sequence

from hypothesis import strategies as st

from memory_properties.authoring import (
    Json,
    add_common_laws,
    add_long_life,
    add_walks,
    add_watched_lives,
    pin,
)
from memory_properties.lives.refused_fields import story, watch, watched
from memory_properties.models.records import (
    EMAILS,
    KEYS,
    NEAR_MISSES,
    REFUSED_SPELLINGS,
    SECRET_RECORDS,
    in_every_position,
    nestings,
    sentences,
)
from memory_properties.refused_fields import (
    KEEP,
    REFUSE,
    Notes,
    suite,
)
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, json_values, relatives

AWKWARD_VALUES: list[Json] = [[text[:60], {text: 1}] for text in AWKWARD_TEXT]


def _save_each(m: Notes, values: Sequence[Json]) -> None:
    for value in values:
        m.save({"task": value})
    m.assert_matches_model()
    m.reopen()


@suite.regression("reads_back_kept_fields", values=st.lists(json_values, max_size=2))
@pin(values=["b", "a", "a"])
@pin(values=AWKWARD_JSON)
@pin(values=AWKWARD_VALUES)
@pin(values=[list(range(150))])
def _(m: Notes, values: list[Json]) -> None:
    m.assert_matches_model()
    m.save({})
    for value in values:
        m.save({"task": value})


@suite.regression("survives_reopening")
@pin(values=["a"])
@pin(values=[*AWKWARD_JSON, *AWKWARD_VALUES])
def _(m: Notes, values: list[Json]) -> None:
    for record in ({"task": "a"}, {}, {"task": "a", "note": "b"}):
        m.save(dict(record))
        m.reopen()
    _save_each(m, values)


@suite.regression("keeps_only_listed_fields")
@pin(keep=("task",), names=["mood"])
@pin(keep=("task",), names=["", "tas", *relatives("task")])
@pin(keep=[], names=["task"])
@pin(keep=("Task", "a.b", "*", ""), names=["task", "Task", "a.b", "axb", "a", "*", ""])
def _(m: Notes, keep: Collection[str], names: list[str]) -> None:
    m.open(keep)
    for name in names:
        m.save({name: "v"})
    m.assert_matches_model()
    m.save({"task": {"mood": "nested fields need no listing"}, names[0]: {"task": "v"}})


@suite.regression(
    "drops_refused_fields_at_any_depth", values=st.lists(nestings, min_size=1, max_size=2)
)
@pin(values=[{"email": "x"}])
@pin(values=[[{"email": "x"}]])
@pin(values=[{name: "x", "stays": "y"} for name in REFUSED_SPELLINGS])
@pin(values=[{"email": None}, {"email": 0}, {"email": []}, {"email": {"a": "b"}}])
@pin(values=[{"emails": 1, "my_email": 2, "email ": 3, "mail": "email"}, ["email"]])
@pin(values=[dict.fromkeys([*relatives("my_key"), "my-key", "my key", "myKey"], 1)])
@pin(values=in_every_position({"email": "x", "stays": "y"}))
def _(m: Notes, values: list[Json]) -> None:
    m.open([*KEEP, "email", "EMAIL", "token"], [*REFUSE, "a.b", "my_key"])
    _save_each(m, values)
    m.save({"email": "x", "EMAIL": "x", "token": "x", "task": {"a.b": 1, "axb": 2}})
    m.save_in_two_places([{"email": "x"}])


@suite.regression(
    "masks_emails_and_keys", values=st.lists(sentences(EMAILS + KEYS), min_size=1, max_size=2)
)
@pin(values=["mail ann@example.com now"])
@pin(values=[f"use {KEYS[0]} now"])
@pin(values=[*EMAILS, *KEYS])
@pin(
    values=[
        f"{a}{it}{b}"
        for it in (EMAILS[0], KEYS[0])
        for a, b in ("()", "[]", "<>", '""', "''", ",,", "\n\t")
    ]
)
@pin(values=[f"{a} {b}" for a in (EMAILS[0], KEYS[0]) for b in (EMAILS[1], KEYS[0])])
@pin(values=[",".join([EMAILS[0], KEYS[0]] * 3), *in_every_position(f"{EMAILS[0]} {KEYS[0]}")])
def _(m: Notes, values: list[Json]) -> None:
    _save_each(m, values)
    m.save_in_two_places([{"to": EMAILS[0]}])


@suite.regression(
    "leaves_near_misses_alone",
    values=st.lists(sentences(NEAR_MISSES).map(lambda it: it[:60]), min_size=1, max_size=2),
)
@pin(values=["see task-list"])
@pin(values=[*NEAR_MISSES, *(f"meet {it} soon" for it in NEAR_MISSES), "[refused]"])
def _(m: Notes, values: list[Json]) -> None:
    _save_each(m, values)


@suite.regression(
    "cuts_strings_after_masking",
    values=st.lists(sentences([*EMAILS, *KEYS, "x" * 25, "é" * 45]), min_size=1, max_size=2),
)
@pin(values=["0123456789" * 6 + "x"])
@pin(values=["x" * 59, "x" * 60, "x" * 59 + " y", "é" * 61, "🙂" * 61, {"n" * 70: 1}])
@pin(values=in_every_position("x" * 61))
@pin(values=["x" * length + " " + it for it in (EMAILS[0], KEYS[0]) for length in (45, 55, 70)])
@pin(values=[f"{KEYS[-1]} then the rest fits", "x" * 52 + " a@b.co"])
@pin(values=[f"sk-{'a' * 5000} {'b' * 1100}@example.com then the rest fits"])
def _(m: Notes, values: list[Json]) -> None:
    _save_each(m, values)
    m.save_in_two_places([{"text": "x" * 61}])


@suite.regression("values_are_copied")
@pin(keep=KEEP, refuse=REFUSE)
@pin(keep=set(KEEP), refuse={"email"})
def _(m: Notes, keep: Collection[str], refuse: Collection[str]) -> None:
    m.example.mutating_arguments = True
    m.open(keep, refuse)
    for _ in range(2):
        m.save({"task": [{"a": ["b"]}], "note": {"n": [1]}})
        m.save({"task": [{"email": "x"}, EMAILS[0], "x" * 61], "mood": "y"})
        m.assert_matches_model()
        m.assert_matches_model()
        m.reopen()


suite.pin("never_stores_refused_fields", saved=SECRET_RECORDS)


def exercise_every_write(m: Notes, name: str, value: str) -> None:
    if not m.model:  # Each store has rules of its own, in case they share them.
        m.open([name, value], ["no" + value])
    m.save({name: value})
    m.save({name: {"noone": 1}, "one": 2})


add_common_laws(suite, exercise_every_write)
add_walks(suite)
add_long_life(suite, story)
add_watched_lives(suite, "never_stores_refused_fields", watched, watch)
