"""Kata 7: a busy key, and thousands of entries that expire together, while time goes by."""

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.canaries import marker
from memory_properties.lives.materials import (
    MEDIUM,
    bulky,
    name,
    odd_id,
    odd_text,
    secret,
)
from memory_properties.retention_expiry import HOUR, TEN_YEARS, TICK, Expiry

#: Each needs all the digits of a float.
PERIODS = [TEN_YEARS - TICK, HOUR + TICK, 10 * HOUR + 3 * TICK, 1.5]


def plant(m: Expiry, number: int) -> None:
    """A value for `purge` to find, under one that is awkward and lasts longer or less long."""
    m.get(odd_id(number))
    m.put(odd_id(number), secret(number), PERIODS[(number + 1) % 4])
    m.put(odd_id(number), odd_text(number), PERIODS[number // 2 % 4])


def put_new(m: Expiry, number: int) -> None:
    m.put(name(number), marker(number), TEN_YEARS if number % 20 == 0 else HOUR)


def put_as_time_goes_by(m: Expiry, number: int) -> None:
    """Each is soon gone. A few hide a planted value that would have lasted for years."""
    m.put(odd_id(number % 2) if 40 < number < 44 else name(number), marker(number), 1.0)
    m.wait(TICK)


def end(m: Expiry) -> None:
    m.purge()  # Nothing has expired yet that was written lately, but much was overwritten.
    m.wait_for(odd_id(2), early=True)
    m.keys()
    m.wait(HOUR)
    m.keys()
    m.purge()


story = LifeStory[Expiry](
    growths=[
        Growth(MEDIUM, lambda m, n: m.put("busy", marker(n), HOUR), lambda m, _: m.get("busy")),
        Growth(MEDIUM, put_new),
        Growth(Span(140, 1_100), put_as_time_goes_by),
        Growth(Span(12, 110), lambda m, n: m.put(f"k{n % 5}", bulky(m, n), PERIODS[n % 3])),
    ],
    plants=[plant],
    changes=[
        lambda m, n: m.put(name(n), secret(n + 1000), PERIODS[n % 4]),
        lambda m, n: m.wait(TICK * n),
        lambda m, n: m.wait_for(odd_id(2 + n % 4), early=n > 18),
        lambda m, n: m.get(odd_id(n)),
        lambda m, _: m.purge(),
    ],
    end=end,
)
