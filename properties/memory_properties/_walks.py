"""Fixed orders of calls that random steps would seldom hit on.

A kata lists a few moves on the same data, its main write first. A walk is a list of their numbers.
"""

from typing import Any

from memory_properties._machine import Machine
from memory_properties.canaries import marker

WRITE, AGREE, REOPEN = 0, -2, -1  # The last two are added to every kata's moves.
#: How many writes a store may take to fill a segment or to compact, and one more.
RUNS = [1, 1, 1, 4, 5, 8, 9, 10, 11, 16, 17, 20, 21, 32, 33, 50, 51]


def walks(count: int, *, reopening: bool) -> list[list[int]]:
    """For a kata with `count` moves."""
    if not count or not reopening:
        return [every_three_in_a_row([*range(count)])]
    return [every_three_in_a_row([*range(count), REOPEN]), runs_between_reopenings(count)]


def every_three_in_a_row(moves: list[int]) -> list[int]:
    """It takes three calls to find a stale cache, or a mistake in the first after reopening.

    This is a de Bruijn sequence. Always adding the last move that makes a new three gives one.
    """
    walk, seen = moves[:1] * 2, set()
    while unseen := [it for it in moves if (*walk[-2:], it) not in seen]:
        walk.append(unseen[-1])
        seen.add(tuple(walk[-3:]))
    return walk


def runs_between_reopenings(count: int) -> list[int]:
    """Reopen just as housekeeping has happened, and again after each of `count` other moves."""
    walk = []
    for turn, length in enumerate(RUNS):
        walk += [WRITE] * length + [REOPEN, AGREE]
        walk += [turn % count, REOPEN, WRITE, REOPEN, AGREE]
    return walk


def varied(m: Machine[Any], number: int) -> str:
    """Text for a move: one of a few, so that values come back, and of several lengths.

    A store may keep long ones elsewhere, and one of equal length can cover up what it replaces.
    """
    length = [0, 0, 100, None, 5_000][number % 5]
    if length is None:
        return ""
    plain = "values" in m.stand_ins.pools  # Text with a marker is never swapped for a plain one.
    return marker(number % 5) + "x" * length * (not plain)
