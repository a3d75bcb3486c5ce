"""Where in a history a crash is worth its cost."""

from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from memory_properties.crash.events import Entry, History, Mark, Sync
from memory_properties.crash.states import Crash, kills

SHORT_SCRIPT = 8


def calls(history: History, start: int = 0) -> list[range]:
    """The events of each call, from the mark that starts it."""
    starts = [
        at
        for at, event in enumerate(history.events)
        if at >= start and isinstance(event, Mark) and event.kind == "start"
    ]
    return [range(*ends) for ends in pairwise([*starts, len(history.events)])]


def writing_calls(history: History) -> list[range]:
    """The calls that were acknowledged."""
    return [
        call for call in calls(history) if any(history.events[at] == Mark("ack", "") for at in call)
    ]


def novel_points(history: History, known: set[object]) -> tuple[set[int], set[object]]:
    """The points in and just after each call that is not `known`, and how to know those calls.

    The writing calls of a short script are known by all the calls that led to them. Others are
    known by their pattern of operations, which finds the one append in a hundred that compacts.
    """
    everything, writing = calls(history), writing_calls(history)
    points: set[int] = set()
    found: set[object] = set()
    story, previous = hash(frozenset(history.base.files().items())), None
    for call in everything:
        story, shape = hash((story, history.events[call.start])), _shape(history, call)
        pattern = previous, shape, story if previous is None else None
        key = story if len(everything) <= SHORT_SCRIPT and call in writing else pattern
        if key not in known and key not in found:
            points.update(range(call.start, call.stop + 1))
        found |= {key, pattern}
        previous = shape
    return points, found


def last_write(history: History) -> range:
    """The events of the last acknowledged call."""
    return [range(0), *writing_calls(history)][-1]


def _shape(history: History, call: range) -> tuple[object, ...]:
    events = history.events[call.start : call.stop]
    kinds = (event.verb if isinstance(event, Entry) else type(event) for event in events)
    return tuple(kind for kind, _ in groupby(kinds))


def kills_before_syncs(history: History) -> list[Crash]:
    """In the last writing call: the moments when most can be read and is not yet durable."""
    points = {at for at in last_write(history) if isinstance(history.events[at], Sync)}
    return list(kills(history, points))


def kills_before_renames(history: History) -> list[Crash]:
    """In the last writing call: one kill for each set of names that it passes through."""
    call = last_write(history)
    points = {at for at in call if isinstance(history.events[at], Entry) or at == call[-1]}
    return list(kills(history, points))


def undoes_the_past(crash: Crash, killed_at: int) -> bool:
    """Whether a power loss takes back something that a killed process had left readable."""
    return any(at < killed_at for at in (*crash.lost, *crash.torn))


def spread_out(crashes: list[Crash]) -> Iterator[Crash]:
    """All of `crashes`, in an order of which any beginning is a fair sample."""
    return chain.from_iterable(crashes[::-1][offset::7] for offset in (3, 0, 5, 1, 4, 2, 6))
