"""Kata 3: a reset that comes after thousands of names, values and texts."""

from memory_properties.authoring import Growth, LifeStory
from memory_properties.canaries import marker
from memory_properties.lives.materials import BULKY, MEDIUM, bulky, odd_id, odd_text, secret
from memory_properties.reset import Session, remember


def overwrite_and_record(m: Session, number: int) -> None:
    m.set("busy", marker(number))
    m.record(marker(number))


def read_latest(m: Session, number: int) -> None:
    # At the safety level `recent` may give everything, which is too much for every round.
    if number % 2 or m.window > 100:
        m.get("busy")
    else:
        m.recent()


def store_bulk(m: Session, number: int) -> None:
    m.set(f"n{number % 10}", bulky(m, number))
    m.record(bulky(m, number))


def plant(m: Session, number: int) -> None:
    m.get(odd_id(number))
    m.set(odd_id(number), odd_text(number))
    m.record(odd_text(number))


def reset_now_and_then(m: Session, number: int) -> None:
    """Not often, since it makes the store young again."""
    if number % 3 == 0:
        m.reset()


def end(m: Session) -> None:
    m.reset()
    m.assert_matches_model()
    remember(m, secret(0))


story = LifeStory[Session](
    growths=[
        Growth(MEDIUM, overwrite_and_record, read_latest),
        Growth(MEDIUM, lambda m, n: m.set(marker(n), marker(-n - 99))),
        Growth(BULKY, store_bulk),
    ],
    plants=[plant, lambda m, n: m.set(f"old{n % 6}", secret(n))],
    changes=[
        lambda m, n: m.set(odd_id(n), bulky(m, 1, secret(n))),
        lambda m, n: m.get(odd_id(n)),
        lambda m, _: m.recent(),
        reset_now_and_then,
    ],
    end=end,
)
