"""The judge: does some order of the calls, one at a time, give the answers that a run got?"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from memory_properties.races.calls import NAMES, Race
from memory_properties.races.history import History, Made, Outcome

#: A call comes up once for each instant at which it takes effect.
Order: TypeAlias = Sequence[Made]


class Oracle(NamedTuple):
    #: The outcomes that an order should have. Those that it leaves out are not judged.
    outcomes: Callable[[History, Order], dict[Made, Outcome]]
    #: Whether a call that awaits a callback takes effect twice: before it, and after it.
    splits_calls: bool


class Unexplained(NamedTuple):
    """The first call whose outcome no order gives, of those that fit all the earlier calls."""

    call: Made
    expected: list[Outcome]


class _Instant(NamedTuple):
    call: Made
    earliest: int
    latest: int


def unexplained(history: History, race: Race, oracle: Oracle) -> Unexplained | None:
    excused = _excused(history, race)
    racing = [it for it in history.racing if it not in excused]
    a, b = (
        [at for it in racing if it.actor == name for at in _instants(it, oracle.splits_calls)]
        for name in NAMES
    )
    candidates = [oracle.outcomes(history, order) for order in _orders(a, b)]
    for call in [*history.before, *sorted(racing, key=lambda it: it.times[-1]), *history.after]:
        assert call.outcome is not None
        fitting = [it for it in candidates if call not in it or call.outcome.matches(it[call])]
        if not fitting:
            return Unexplained(call, [it[call] for it in candidates])
        candidates = fitting
    return None


def _excused(history: History, race: Race) -> list[Made]:
    """The calls that gave way to another, with an error that the race allows for that."""
    allowed = {kind.__name__ for kind in race.may_raise}
    raised = [it for it in history.racing if it.outcome and allowed & {*it.outcome.raised}]
    winners = [it for it in history.racing if it not in raised]
    return [it for it in raised if any(map(it.overlaps, winners))]


def _instants(call: Made, is_split: bool) -> list[_Instant]:
    times = call.times if is_split else [call.times[0], call.times[-1]]
    return [_Instant(call, *span) for span in [*pairwise(times)][::2]]


def _orders(a: Sequence[_Instant], b: Sequence[_Instant]) -> Iterator[Order]:
    """Every way to merge the two in which nothing comes after what began once it was over."""
    if not (a and b):
        yield [instant.call for instant in (*a, *b)]
        return
    if a[0].earliest < b[0].latest:
        yield from ([a[0].call, *rest] for rest in _orders(a[1:], b))
    if b[0].earliest < a[0].latest:
        yield from ([b[0].call, *rest] for rest in _orders(a, b[1:]))
