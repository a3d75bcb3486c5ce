"""Kata 4: thousands of records, long lists of rules, and records that are mostly refused."""

from collections.abc import Callable

from memory_properties.authoring import (
    Growth,
    LifeStory,
    Span,
    expect_gone,
    expect_not_held,
)
from memory_properties.canaries import markers_in
from memory_properties.lives.materials import (
    BRIEF,
    BULKY,
    LONG,
    bulk,
    bulky,
    lookalike,
    odd_json,
    odd_text,
    secret,
)
from memory_properties.models.records import EMAILS, KEYS, SECRET_RECORDS, buried
from memory_properties.refused_fields import KEEP, REFUSE, Notes, Record, expect_no_leak, keep_text


def save_small(m: Notes, number: int) -> None:
    m.save({"task": f"t{number}"})


def save_a_lookalike(m: Notes, number: int) -> None:
    """The same fields in another order, for a store that remembers what it has decided."""
    fields: Record = {"email": secret(number), "mood": "ok", "task": lookalike(number)}
    inner = dict(reversed(fields.items())) if number % 2 else fields
    m.save({**inner, "note": inner})


def save_many_parts(m: Notes, number: int) -> None:
    """Strings are cut short, so a large record is one with many of them."""
    parts = [f"pärt {number} {it} " * 3 for it in range(bulk(number) // 400)]
    m.save({"task": [*parts, {"email": secret(number)}, EMAILS[0]]})


def open_with_rules(m: Notes, count: int) -> None:
    numbers = range(count + 1)
    m.open([*KEEP, *(f"k{n}" for n in numbers)], [*REFUSE, *(f"r_{n}" for n in numbers)])


def use_a_rule(m: Notes, number: int) -> None:
    """A name's fate depends on where it stands, so one that is remembered may be wrong."""
    kept, refused, similar = f"k{number}", f"R_{number}", [f"r-{number}", f"r_{number}s"]
    m.save({kept: {refused: "x", **dict.fromkeys(similar, "y")}, similar[0]: "z"})


def save_a_far_secret(m: Notes, number: int) -> None:
    """A secret so long that what follows it comes into view, or one that the cut removes."""
    address, key = f"{secret(number)}{'a' * number * 9}@example.com", KEYS[0] + "a" * number * 9
    m.save({"task": [f"{key} {address} stays", f"{'word ' * number * 9}{address}"]})


def save_bulk_to_refuse(m: Notes, number: int) -> None:
    text = bulky(m, number)
    m.save({"mood": text, "task": [{"token": text}, f"{secret(number)}@example.com {'x ' * 999}"]})


def end(m: Notes) -> None:
    if m.is_checking("never_stores_refused_fields"):
        removed = m.markers - markers_in(m.model)
        expect_not_held(m, removed)
        expect_gone(m, removed, stored_by=keep_text)


def watch(m: Notes, live: Callable[[Notes], None], _: object) -> None:
    expect_no_leak(m, [live])


story = LifeStory[Notes](
    growths=[
        Growth(LONG, save_small),
        Growth(Span(140, 1_100), use_a_rule, open=open_with_rules),
        Growth(Span(4, 70), save_small, open=lambda m, _: m.open([])),
        Growth(BRIEF, save_a_lookalike),
        Growth(BULKY, save_many_parts),
        Growth(BULKY, save_a_far_secret),
    ],
    plants=[
        lambda m, n: m.save({"task": odd_json(n), "note": odd_text(n)[:60]}),
        lambda m, n: m.save(SECRET_RECORDS[n % len(SECRET_RECORDS)]),
    ],
    changes=[
        lambda m, _: m.save({}),
        lambda m, n: m.save_in_two_places([{"email": secret(n), "to": EMAILS[0]}]),
        lambda m, n: m.save({"task": buried({"TOKEN": secret(n), "to": EMAILS[0]}, n)}),
    ],
    end=end,
)
watched = [Growth[Notes](BULKY, save_bulk_to_refuse)]
