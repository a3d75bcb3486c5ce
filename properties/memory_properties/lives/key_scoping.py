"""Kata 6: a busy key, an owner with thousands of keys, and thousands of owners."""

from dataclasses import replace

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.key_scoping import ANN, BOB, Caller, Scoping
from memory_properties.lives.materials import (
    SHORT,
    SHORTER,
    ballasted,
    bulky,
    name,
    odd_id,
    odd_json,
    odd_text,
)

#: Each has one half of its id in common with another.
NEIGHBOURS = [BOB, Caller("other", "bob"), ANN, Caller("other", "ann")]


def owner(number: int) -> Caller:
    return Caller("app", odd_id(number), "de"[number // 6 % 2])


def newcomer(number: int) -> Caller:
    return Caller(f"a{number % 3}", f"u{number}")


def read_now_and_then(m: Scoping, number: int) -> None:
    if number % 4 == 0:
        m.get(ANN, "busy")


def plant(m: Scoping, number: int) -> None:
    """A miss that another device may have cached, and values that may pass for a deletion."""
    m.get(replace(owner(number), device="phone"), "k")
    m.put(owner(number), "k", odd_json(number))
    m.get(replace(owner(number), device="phone"), "k")
    m.put(ANN, odd_text(number), {"old": number})
    m.put(ANN, odd_text(number), odd_json(number))


def come_and_go(m: Scoping, number: int) -> None:
    m.put(BOB, odd_id(number), "v")
    m.forget(BOB)


def end(m: Scoping) -> None:
    for caller in (ANN, newcomer(1), owner(0)):
        m.forget(caller)
    for last in (Caller("app", "last"), Caller("app", "heir")):  # It may get the other's number.
        m.put(last, "j", "v")
        m.get(last, "k")
        m.put(last, "k", "v")
        m.get(last, "k")
        m.forget(last)
    m.put(ANN, "j", "v")


story = LifeStory[Scoping](
    growths=[
        Growth(SHORT, lambda m, n: m.put(ANN, "busy", f"v{n}"), read_now_and_then),
        # Under `quick`, the law `holds_hundreds_of_keys` stands in for this.
        Growth(Span(0), lambda m, n: m.put(ANN, name(n), f"v{n}" if n % 3 else None)),
        Growth(
            SHORTER,
            lambda m, n: m.put(newcomer(n), "k", f"v{n}"),
            read=lambda m, n: m.get(newcomer(n // 2), "k"),
        ),
        Growth(Span(0, 32), lambda m, n: m.put(ANN, "busy", ballasted(n)), read_now_and_then),
        Growth(Span(32, 1_100), come_and_go),
        Growth(Span(12, 110), lambda m, n: m.put(NEIGHBOURS[n % 4], f"k{n % 3}", bulky(m, n))),
    ],
    plants=[plant, come_and_go],
    changes=[
        lambda m, n: m.forget(owner(n)),
        lambda m, n: m.forget(newcomer(n)),
        lambda m, n: m.put(newcomer(n), "k", odd_json(n // 6)),
        lambda m, n: m.put(ANN, name(n), odd_json(n // 6)),
        lambda m, n: m.keys(owner(n)),
    ],
    end=end,
)
