"""Which crashes `crash_test` tries: all of a short history's, and a sample of a long one's."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from memory_properties.crash.costs import Point, survey
from memory_properties.crash.events import Change, History
from memory_properties.crash.priority import most_telling_first
from memory_properties.crash.states import (
    THE_END,
    Crash,
    can_be_killed_before,
    distinct,
    kills,
    power_losses,
)

BUDGET = 5_000_000  # In the units of `costs`.
#: A history with no more changes than this is tried in full, however large its files are.
ALWAYS_IN_FULL = 50
#: However large the files are, this many kills are tried, and power losses at as many points.
FEWEST_POINTS = 4


@dataclass(frozen=True)
class Plan:
    history: History
    platform: str
    #: The points at which the process is killed.
    kills: frozenset[int]
    #: The points at which the power is lost, each with how many operations to single out there.
    widths: Mapping[int, int]
    #: Of each point, and so of the operation that follows it. The lowest are singled out.
    ranks: Mapping[int, int]
    #: A sentence on what is not tried, or nothing.
    left_out: str

    def crashes(self, atomic_sectors: bool) -> Iterator[Crash]:
        history = self.history
        losses = power_losses(history, self.widths, self._single_out, self.platform, atomic_sectors)
        return distinct(history, chain(kills(history, self.kills), losses))

    def _single_out(self, at: int, ops: Mapping[int, Change]) -> list[int]:
        # The newest comes first: a torn end is what a recovery must most often cope with.
        newest = max(ops, default=None)
        ranked = sorted(ops, key=lambda i: (i != newest, self.ranks[i]))
        return sorted(ranked[: self.widths[at]])


def plan(history: History, platform: str, effort: float) -> Plan:
    """Spend at most about `effort` times the budget."""
    events, points = [*history.events, THE_END], survey(history, platform)
    order = most_telling_first(history.events, [point.waiting for point in points])
    all_kills = [points[at] for at in order if can_be_killed_before(events[at])]
    all_losses = [points[at] for at in order if not isinstance(events[at], Change)]

    budget = BUDGET * effort
    in_full = sum(point.state_cost for point in all_kills)
    in_full += sum(point.cost_of_power_losses(point.waiting) for point in all_losses)
    if in_full <= budget or sum(isinstance(it, Change) for it in events) <= ALWAYS_IN_FULL:
        killed, widths = all_kills, {point: point.waiting for point in all_losses}
    else:
        # Each step may take a share of the budget, and hands on what it does not need.
        killed, spent = _affordable(all_kills, lambda it: it.state_cost, budget / 4)
        budget -= spent
        share = budget / 3 if any(point.crowded for point in all_losses) else budget
        losses, spent = _affordable(all_losses, lambda it: it.cost_of_power_losses(0), share)
        widths = _widths(losses, budget - spent)
    return Plan(
        history,
        platform,
        frozenset(point.at for point in killed),
        {point.at: width for point, width in widths.items()},
        {at: rank for rank, at in enumerate(order)},
        _left_out(len(killed), len(all_kills), widths, len(all_losses)),
    )


def _affordable(
    points: list[Point], cost: Callable[[Point], int], budget: float
) -> tuple[list[Point], int]:
    """As many as can be paid for, from the first on, and their price."""
    count = bisect_right(list(accumulate(map(cost, points))), budget)
    chosen = points[: max(count, FEWEST_POINTS)]
    return chosen, sum(map(cost, chosen))


def _widths(points: Sequence[Point], budget: float) -> dict[Point, int]:
    """How many operations to single out: at the nth crowded point, an nth of those at the first."""
    crowded = [point for point in points if point.crowded]

    def shares(most: int) -> dict[Point, int]:
        return {point: most // place for place, point in enumerate(crowded, 1)}

    def cost(most: int) -> int:
        widths = shares(most).items()
        return sum(it.cost_of_power_losses(n) - it.cost_of_power_losses(0) for it, n in widths)

    enough = len(crowded) * max(point.waiting for point in points)
    most = max(1, bisect_right(range(1, enough + 1), budget, key=cost))
    return {point: point.waiting for point in points} | shares(most)


def _left_out(killed: int, all_kills: int, widths: Mapping[Point, int], all_losses: int) -> str:
    narrowed = sum(width < point.waiting for point, width in widths.items())
    gaps = []
    if killed < all_kills:
        gaps.append(f"a kill at {all_kills - killed:,} of {all_kills:,} points")
    if len(widths) < all_losses:
        gaps.append(f"a power loss at {all_losses - len(widths):,} of {all_losses:,} points")
    if narrowed:
        where = f"{narrowed:,} point{'s' * (narrowed != 1)}"
        gaps.append(f"some ways to lose or tear single operations at {where}")
    if not gaps:
        return ""
    return f"The history is long, so these were not tried: {'; '.join(gaps)}."
