"""Fixed orders of calls that random steps would seldom hit on.

A kata lists a few operations on the same data, its main write first. A sequence is a list of
their numbers.
"""

from typing import Any

from memory_properties._engine.machine import Machine
from memory_properties.canaries import marker

WRITE, COMPARE, REOPEN = 0, -2, -1  # The last two are added to every kata's operations.
#: How many writes a store may take to fill a segment or to compact, and one more.
RUNS = [1, 1, 1, 4, 5, 8, 9, 10, 11, 16, 17, 20, 21, 32, 33, 50, 51]


def fixed_sequences(count: int, *, reopening: bool) -> list[list[int]]:
    """For a kata with `count` operations."""
    if not count or not reopening:
        return [every_three_in_a_row([*range(count)])]
    return [every_three_in_a_row([*range(count), REOPEN]), runs_between_reopenings(count)]


def every_three_in_a_row(operations: list[int]) -> list[int]:
    """It takes three calls to find a stale cache, or a mistake in the first after reopening.

    This is a de Bruijn sequence. Always adding the last one that makes a new three gives one.
    """
    sequence, seen = operations[:1] * 2, set()
    while unseen := [it for it in operations if (*sequence[-2:], it) not in seen]:
        sequence.append(unseen[-1])
        seen.add(tuple(sequence[-3:]))
    return sequence


def runs_between_reopenings(count: int) -> list[int]:
    """Reopen just as housekeeping has happened, and again after each of `count` operations."""
    sequence = []
    for turn, length in enumerate(RUNS):
        sequence += [WRITE] * length + [REOPEN, COMPARE]
        sequence += [turn % count, REOPEN, WRITE, REOPEN, COMPARE]
    return sequence


def varied(m: Machine[Any], number: int) -> str:
    """Text for an operation: one of a few, so that values come back, and of several lengths.

    A store may keep long ones elsewhere, and one of equal length can cover up what it replaces.
    """
    length = [0, 0, 100, None, 5_000][number % 5]
    if length is None:
        return ""
    plain = "values" in m.stand_ins.pools  # Text with a marker is never swapped for a plain one.
    return marker(number % 5) + "x" * length * (not plain)
