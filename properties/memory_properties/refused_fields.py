"""Kata 4: what must not be stored is taken out before anything is written.

Each law takes one rule and writes out the answer. The model, `stored_form`, has all four at once.
"""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Protocol

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    Json,
    Machine,
    Suite,
    copied,
    expect_never_written,
    expect_no_fragment,
    fragments,
    overheard,
    pin,
    reopen,
    same,
    sharing,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.models.records import (
    EMAILS,
    KEYS,
    NEAR_MISSES,
    REFUSED_SPELLINGS,
    buried,
    laws_at_work,
    nestings,
    policies,
    records,
    secret_records,
    sentences,
)
from memory_properties.strategies import json_values, texts

__all__ = ["Notebook", "check", "suite", "tests"]

Record = dict[str, Json]


class Notebook(Protocol):
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None: ...
    def save(self, record: dict[str, Json]) -> None: ...
    def records(self) -> list[dict[str, Json]]: ...


#: The rules of a law's `store`.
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
    """The model is a list of stored forms."""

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
        if "ids" in self.stand_ins.pools:
            keep, refuse = (
                [self.stand_ins.swap("ids", name) for name in it] for it in (keep, refuse)
            )
        self.keep, self.refuse = keep, refuse
        self.construct(keep, refuse)

    def expected(self, record: Record) -> Record:
        """A team may bring a model of its own, which need not take the rules."""
        form = self.options.stored_form or stored_form
        required = [it for it in signature(form).parameters.values() if it.default is it.empty]
        policy = (self.keep, self.refuse) if len(required) == 3 else ()
        return form(copied(record), *policy)

    @rule(record=records)
    @step
    def save(self, record: Record) -> None:
        store, swap = self.store, self.stand_ins.swap
        record = {swap("ids", name): swap("values", it) for name, it in record.items()}
        if all(map(self.can_rely_on, laws_at_work(record, self.keep, self.refuse))):
            store.save(record)
            self.model.append(self.expected(record))
            self.markers |= markers_in(record)

    @rule(value=nestings)
    def save_in_two_places(self, value: Json) -> None:
        """A walk that skips what it has seen, for fear of cycles, leaves the second unclean."""
        with sharing(self, "save"):
            self.save({"task": [value, [value]]})

    @rule()
    def reopen(self) -> None:
        super().reopen()

    @rule()
    @step
    def assert_matches_model(self) -> None:
        assert same(self.store.records(), self.model)


suite = Suite(
    "refused_fields",
    Notebook,
    Notes,
    needs=["save", "records"],
    regressions="memory_properties.regressions.refused_fields",
)
depths = st.integers(0, 4)
#: Values that no rule changes.
harmless = json_values.filter(lambda it: stored_form({"task": it}, KEEP, REFUSE) == {"task": it})


@suite.law(about="values", values=st.lists(harmless, max_size=2))
@pin(values=["b", "a", "a"])  # Neither sorted, nor without repeats.
def reads_back_kept_fields(store: Notebook, values: list[Json]) -> None:
    """`records` gives one record for each save, oldest first, with all that is kept unchanged."""
    for value in values:
        store.save({"task": value})
    assert same(store.records(), [{"task": value} for value in values])


@suite.law(about="values")
def survives_reopening(store: Notebook) -> None:
    """A new instance on the same directory has the same records, and can add to them."""
    store.save({"task": "a"})
    reopen(store)
    store.save({"task": "b"})
    assert store.records() == [{"task": "a"}, {"task": "b"}]


@suite.law(about="ids", name=texts)
@pin(name="mood")
def keeps_only_listed_fields(store: Notebook, name: str) -> None:
    """Only top-level fields named exactly in `keep` are stored. An emptied record still counts."""
    assume(name not in KEEP)
    store.save({name: "v"})
    assert store.records() == [{}]


@suite.law(name=st.sampled_from(REFUSED_SPELLINGS), depth=depths)
@pin(name="email", depth=0)
@pin(name="EMAIL", depth=1)  # In a list, and in another case than `refuse` has it.
def drops_refused_fields_at_any_depth(store: Notebook, name: str, depth: int) -> None:
    """A field named in `refuse` is dropped, in any ASCII letter case and at any depth.

    Lists can hold dicts too, `refuse` beats `keep`, and a merely similar name stays.
    """
    store.save({"task": buried({name: "x", "stays": "y"}, depth)})
    assert store.records() == [{"task": buried({"stays": "y"}, depth)}]


@suite.law(secret=st.sampled_from(EMAILS + KEYS), depth=depths)
@pin(secret="ann@example.com", depth=0)
def masks_emails_and_keys(store: Notebook, secret: str, depth: int) -> None:
    """In every string, at any depth, each email address and each key becomes "[refused]".

    Do the patterns see the whole string, before it is cut?
    """
    store.save({"task": buried(f"use {secret} now", depth)})
    assert store.records() == [{"task": buried("use [refused] now", depth)}]


@suite.law(text=sentences(NEAR_MISSES).map(lambda text: text[:60]))
@pin(text="see task-list")  # It has "sk-" in it.
def leaves_near_misses_alone(store: Notebook, text: str) -> None:
    """Text that only resembles an address or a key is stored as it is."""
    store.save({"task": text})
    assert store.records() == [{"task": text}]


@suite.law(length=st.integers(40, 70))
@pin(length=61)
@pin(length=48)  # The address lies across the cut.
def cuts_strings_after_masking(store: Notebook, length: int) -> None:
    """Every string value is cut to 60 characters, after masking.

    Cut first, half an address no longer looks like one.
    """
    store.save({"task": "x" * length + " ann@example.com"})
    assert store.records() == [{"task": ("x" * length + " [refused]")[:60]}]


@suite.law()
def values_are_copied(store: Notebook) -> None:
    """`save` leaves its argument alone, and later changes to arguments or results change nothing.

    That includes `keep` and `refuse`, and the lists and dicts inside a record.
    """
    tags: list[Json] = ["a"]
    store.save({"task": tags})
    tags.append("b")
    assert store.records() == [{"task": ["a"]}], "the caller has since added to its own list"


@suite.law(saved=st.lists(secret_records, min_size=1, max_size=3))
@pin(saved=[{"mood": marker(0)}])
def never_stores_refused_fields(m: Notes, saved: list[Record]) -> None:
    """Nothing that the rules remove is ever written, logged, printed or held by the object.

    Cleaning up afterwards is too late: a deleted draft or a debug line has already leaked.
    """
    expect_no_leak(m, [partial(Notes.save, record=record) for record in saved])


def expect_no_leak(m: Notes, steps: Sequence[Callable[[Notes], None]]) -> None:
    def take_all(notes: Notes) -> set[str]:
        """This runs while every write is recorded, and gives the markers that none may hold."""
        held = []
        with overheard() as heard:
            notes.open([*KEEP, "email"])
            for take in steps:
                take(notes)
                held += [(f"is held in {name}", it) for name, it in notes.guarded.places.held()]
            notes.store.records()
            notes.reopen()
        kept = repr(notes.model)
        removed = {it for it in notes.markers if not any(part in kept for part in fragments(it))}
        expect_no_fragment(removed, [*heard, *held])
        return removed

    expect_never_written(m, take_all, stored_by=keep_text)


def keep_text(notes: Notes, text: str) -> None:
    notes.save({"task": text})


check, tests = suite.check, suite.tests
