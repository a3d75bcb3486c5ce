"""Kata 6: a busy key, an owner with thousands of keys, and thousands of owners."""

from memory_properties.authoring import Growth, LifeStory
from memory_properties.key_scoping import ANN, BOB, Caller, Scoping
from memory_properties.lives.materials import bulky, odd_id, odd_json


def owner(number: int) -> Caller:
    return Caller("app", odd_id(number), "de"[number // 6 % 2])


def newcomer(number: int) -> Caller:
    return Caller(f"a{number % 3}", f"u{number}")


def overwrite(m: Scoping, number: int) -> None:
    """Now and then the owner starts again, which leaves a log more to clear away."""
    if number % 8 == 0:
        m.forget(ANN)
    m.put(ANN, "busy", number)


def plant(m: Scoping, number: int) -> None:
    m.get(owner(number), "k")
    m.put(owner(number), "k", odd_json(number))


def come_and_go(m: Scoping, number: int) -> None:
    m.put(BOB, odd_id(number), "v")
    m.forget(BOB)


def end(m: Scoping) -> None:
    for caller in (ANN, newcomer(1), owner(0)):
        m.forget(caller)
    m.put(Caller("app", "last"), "j", "v")
    m.put(ANN, "j", "v")


story = LifeStory[Scoping](
    growths=[
        Growth("calls", overwrite, read=lambda m, _: m.get(ANN, "busy")),
        Growth("entries", lambda m, n: m.put(ANN, f"k{n}", n)),
        Growth(
            "entries",
            lambda m, n: m.put(newcomer(n), "k", n),
            read=lambda m, n: m.get(newcomer(n // 2), "k"),
        ),
        Growth("bytes", lambda m, n: m.put(newcomer(n % 4), f"k{n % 3}", bulky(m, n))),
    ],
    plants=[plant, come_and_go],
    changes=[
        lambda m, n: m.forget(owner(n)),
        lambda m, n: m.forget(newcomer(n)),
        lambda m, n: m.put(newcomer(n), "k", odd_json(n // 6)),
        lambda m, n: m.put(ANN, f"k{n}", odd_json(n // 6)),
        lambda m, n: m.keys(owner(n)),
    ],
    end=end,
)
