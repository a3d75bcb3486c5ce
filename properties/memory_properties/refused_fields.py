"""Kata 4: what must not be stored is taken out before anything is written."""

import re
from collections.abc import Collection, Sequence
from inspect import signature
from pathlib import Path
from typing import Any, Protocol

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    Json,
    Machine,
    Suite,
    add_common_laws,
    copied,
    expect_never_written,
    expect_no_fragment,
    fragments,
    overheard,
    pin,
    sharing,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.models.records import (
    EMAILS,
    KEYS,
    NEAR_MISSES,
    REFUSED_SPELLINGS,
    SECRET_RECORDS,
    in_every_position,
    nestings,
    policies,
    records,
    secret_records,
    sentences,
)
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, json_values, relatives

__all__ = ["Notebook", "check", "tests"]

Record = dict[str, Json]


class Notebook(Protocol):
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None: ...
    def save(self, record: dict[str, Json]) -> None: ...
    def records(self) -> list[dict[str, Json]]: ...


KEEP, REFUSE = ["task", "note"], ["email", "Token"]
ADDRESSES = re.compile(r"(?<![A-Za-z0-9._+-])([A-Za-z0-9._+-]+@([A-Za-z0-9-]+\.)+[A-Za-z]{2,})+")
KEY = re.compile(r"(?<![A-Za-z0-9_-])sk-[A-Za-z0-9_-]{20,}")


def stored_form(record: Record, keep: Collection[str], refuse: Collection[str]) -> Record:
    """The model: the contract's four rules."""
    refused = {name.encode().lower() for name in refuse}  # On bytes, only ASCII has a case.

    def clean(value: Json) -> Json:
        if isinstance(value, dict):
            return fields(value)
        if isinstance(value, list):
            return [clean(item) for item in value]
        if isinstance(value, str):
            masked = ADDRESSES.sub(lambda found: "[refused]" * found[0].count("@"), value)
            return KEY.sub("[refused]", masked)[:60]
        return value

    def fields(of: Record) -> Record:
        return {name: clean(it) for name, it in of.items() if name.encode().lower() not in refused}

    return fields({name: value for name, value in record.items() if name in keep})


class Notes(Machine[Notebook]):
    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.keep: Collection[str] = KEEP
        self.refuse: Collection[str] = REFUSE
        self.model: list[Record] = []
        self.markers: set[str] = set()

    @initialize(policy=policies)
    def choose_a_policy(self, policy: tuple[Collection[str], Collection[str]]) -> None:
        self.open(*policy)

    def open(self, keep: Collection[str] = KEEP, refuse: Collection[str] = REFUSE) -> None:
        self.keep, self.refuse = (_own_names(self.stand_ins, it) for it in (keep, refuse))
        self.construct(self.keep, self.refuse)

    def expected(self, record: Record) -> Record:
        form = self.options.stored_form or stored_form
        required = [it for it in signature(form).parameters.values() if it.default is it.empty]
        policy = (self.keep, self.refuse) if len(required) == 3 else ()
        return form(copied(record), *policy)

    @rule(record=records)
    @step
    def save(self, record: Record) -> None:
        store = self.store
        record = _own_record(self.stand_ins, record)
        if all(map(self.can_rely_on, self.rules_at_work(record))):
            store.save(record)
            self.model.append(self.expected(record))
            self.markers |= markers_in(record)

    def rules_at_work(self, record: Record) -> list[str]:
        """The laws that `record` depends on, so that a known gap can leave such records out."""
        text, refused = repr(record), [f"{name!r}:".lower() for name in self.refuse]
        at_work = {
            "keeps_only_listed_fields": any(name not in self.keep for name in record),
            "drops_refused_fields_at_any_depth": any(name in text.lower() for name in refused),
            "masks_emails_and_keys": "@" in text or "sk-" in text,
            "leaves_near_misses_alone": any(miss in text for miss in NEAR_MISSES),
            "cuts_strings_after_masking": len(text) > 60,
        }
        return [law for law, applies in at_work.items() if applies]

    @rule()
    def reopen(self) -> None:
        super().reopen()

    @rule()
    @step
    def assert_matches_model(self) -> None:
        self.expect(self.store.records(), self.model)


def _own_names(stand_ins: Any, names: Collection[str]) -> Collection[str]:
    return [stand_ins.swap("ids", name) for name in names] if "ids" in stand_ins.pools else names


def _own_record(stand_ins: Any, record: Record) -> Record:
    return {
        stand_ins.swap("ids", name): stand_ins.swap("values", it) for name, it in record.items()
    }


suite = Suite("refused_fields", Notebook, Notes, needs=["save", "records"])


AWKWARD_VALUES: list[Json] = [[text[:60], {text: 1}] for text in AWKWARD_TEXT]


def _save_each(m: Notes, values: Sequence[Json]) -> None:
    for value in values:
        m.save({"task": value})
    m.assert_matches_model()
    m.reopen()


def _save_repeated(m: Notes, value: list[Json]) -> None:
    """A walk that skips what it has seen, for fear of cycles, leaves the second place unclean."""
    m.assert_matches_model()
    with sharing(m, "save"):
        m.save({"task": value, "note": [value]})


@suite.law(about="values", values=st.lists(json_values, max_size=2))
@pin(values=["b", "a", "a"])
@pin(values=AWKWARD_JSON)
@pin(values=AWKWARD_VALUES)
@pin(values=[list(range(150)), *range(130)])
def reads_back_kept_fields(m: Notes, values: list[Json]) -> None:
    """`records` gives one record for each save, oldest first, with all that is kept unchanged."""
    m.assert_matches_model()
    m.save({})
    for value in values:
        m.save({"task": value})


@suite.law(about="values")
@pin(values=["a"])
@pin(values=[*AWKWARD_JSON, *AWKWARD_VALUES])
def survives_reopening(m: Notes, values: list[Json]) -> None:
    """A new instance on the same directory has the same records, and can add to them."""
    for record in ({"task": "a"}, {}, {"task": "a", "note": "b"}):
        m.save(dict(record))
        m.reopen()
    _save_each(m, values)


@suite.law(about="ids")
@pin(keep=("task",), names=["mood"])
@pin(keep=("task",), names=["", "tas", *relatives("task")])
@pin(keep=[], names=["task"])
@pin(keep=("Task", "a.b", "*", ""), names=["task", "Task", "a.b", "axb", "a", "*", ""])
def keeps_only_listed_fields(m: Notes, keep: Collection[str], names: list[str]) -> None:
    """Only top-level fields named exactly in `keep` are stored. An emptied record still counts."""
    m.open(keep)
    for name in names:
        m.save({name: "v"})
    m.assert_matches_model()
    m.save({"task": {"mood": "nested fields need no listing"}, names[0]: {"task": "v"}})


@suite.law(values=st.lists(nestings, min_size=1, max_size=2))
@pin(values=[{"email": "x"}])
@pin(values=[[{"email": "x"}]])
@pin(values=[{name: "x", "stays": "y"} for name in REFUSED_SPELLINGS])
@pin(values=[{"email": None}, {"email": 0}, {"email": []}, {"email": {"a": "b"}}])
@pin(values=[{"emails": 1, "my_email": 2, "email ": 3, "mail": "email"}, ["email"]])
@pin(values=[dict.fromkeys([*relatives("my_key"), "my-key", "my key", "myKey"], 1)])
@pin(values=in_every_position({"email": "x", "stays": "y"}))
def drops_refused_fields_at_any_depth(m: Notes, values: list[Json]) -> None:
    """A field named in `refuse` is dropped, in any ASCII letter case and at any depth.

    Lists can hold dicts too, `refuse` beats `keep`, and a merely similar name stays.
    """
    m.open([*KEEP, "email", "EMAIL", "token"], [*REFUSE, "a.b", "my_key"])
    _save_each(m, values)
    m.save({"email": "x", "EMAIL": "x", "token": "x", "task": {"a.b": 1, "axb": 2}})
    _save_repeated(m, [{"email": "x"}])


@suite.law(values=st.lists(sentences(EMAILS + KEYS), min_size=1, max_size=2))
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
def masks_emails_and_keys(m: Notes, values: list[Json]) -> None:
    """In every string, at any depth, each email address and each key becomes "[refused]".

    Do the patterns see the whole string, before it is cut?
    """
    _save_each(m, values)
    _save_repeated(m, [{"to": EMAILS[0]}])


@suite.law(values=st.lists(sentences(NEAR_MISSES).map(lambda it: it[:60]), min_size=1, max_size=2))
@pin(values=["see task-list"])
@pin(values=[*NEAR_MISSES, *(f"meet {it} soon" for it in NEAR_MISSES), "[refused]"])
def leaves_near_misses_alone(m: Notes, values: list[Json]) -> None:
    """Text that only resembles an address or a key is stored as it is."""
    _save_each(m, values)


@suite.law(values=st.lists(sentences([*EMAILS, *KEYS, "x" * 25, "é" * 45]), min_size=1, max_size=2))
@pin(values=["0123456789" * 6 + "x"])
@pin(values=["x" * 59, "x" * 60, "x" * 59 + " y", "é" * 61, "🙂" * 61, {"n" * 70: 1}])
@pin(values=in_every_position("x" * 61))
@pin(values=["x" * length + " " + it for it in (EMAILS[0], KEYS[0]) for length in (45, 55, 70)])
@pin(values=[f"{KEYS[-1]} then the rest fits", "x" * 52 + " a@b.co"])
@pin(values=[f"sk-{'a' * 5000} {'b' * 1100}@example.com then the rest fits"])
def cuts_strings_after_masking(m: Notes, values: list[Json]) -> None:
    """Every string value is cut to 60 characters, after masking.

    Cut first, half an address no longer looks like one.
    """
    _save_each(m, values)
    _save_repeated(m, [{"text": "x" * 61}])


@suite.law()
@pin(keep=KEEP, refuse=REFUSE)
@pin(keep=set(KEEP), refuse={"email"})
def values_are_copied(m: Notes, keep: Collection[str], refuse: Collection[str]) -> None:
    """`save` leaves its argument alone, and later changes to arguments or results change nothing.

    That includes `keep` and `refuse`, and the lists and dicts inside a record.
    """
    m.example.mutating_arguments = True
    m.open(keep, refuse)
    for _ in range(2):
        m.save({"task": [{"a": ["b"]}], "note": {"n": [1]}})
        m.save({"task": [{"email": "x"}, EMAILS[0], "x" * 61], "mood": "y"})
        m.assert_matches_model()
        m.assert_matches_model()
        m.reopen()


@suite.law(saved=st.lists(secret_records, min_size=1, max_size=3))
@pin(saved=[{"mood": marker(0)}])
@pin(saved=SECRET_RECORDS)
def never_stores_refused_fields(m: Notes, saved: list[Record]) -> None:
    """Nothing that the rules remove is ever written, logged, printed or held by the object.

    Cleaning up afterwards is too late: a deleted draft or a debug line has already leaked.
    """

    def script(notes: Notes) -> set[str]:
        held = []
        with overheard() as heard:
            notes.open([*KEEP, "email"])
            for record in saved:
                notes.save(record)
                texts = notes.guarded.places.held()
                held += [(f"is held in {name}", it) for name, it in texts]
            notes.store.records()
            notes.reopen()
        kept = repr(notes.model)
        removed = {it for it in notes.markers if not any(part in kept for part in fragments(it))}
        expect_no_fragment(removed, [*heard, *held])
        return removed

    expect_never_written(m, script, lambda notes, text: notes.save({"task": text}))


def tour(m: Notes, name: str, value: str) -> None:
    if not m.model:  # Each store has rules of its own, in case they share them.
        m.open([name, value], ["no" + value])
    m.save({name: value})
    m.save({name: {"noone": 1}, "one": 2})


add_common_laws(suite, tour)
check, tests = suite.check, suite.tests
