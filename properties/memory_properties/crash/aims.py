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


def novel_points(history: History) -> set[int]:
    """Every point of a short script. Of a long one, those in and just after each call that does
    something new, such as the one append in a hundred that compacts the log."""
    everything = calls(history)
    if len(everything) <= SHORT_SCRIPT:
        return set(range(len(history.events) + 1))
    shapes = [_shape(history, call) for call in everything]
    first: dict[object, range] = {}
    for call, shape, previous in zip(everything, shapes, [(), *shapes], strict=False):
        first.setdefault((previous, shape), call)
    return {at for call in first.values() for at in range(call.start, call.stop + 1)}


def _shape(history: History, call: range) -> tuple[object, ...]:
    events = history.events[call.start : call.stop]
    kinds = (event.verb if isinstance(event, Entry) else type(event) for event in events)
    return tuple(kind for kind, _ in groupby(kinds))


def kills_before_syncs(history: History) -> list[Crash]:
    """In the last writing call: the moments when most can be read and is not yet durable."""
    points = {
        at
        for call in writing_calls(history)[-1:]
        for at in call
        if isinstance(history.events[at], Sync)
    }
    return list(kills(history, points))


def kills_before_renames(history: History) -> list[Crash]:
    """In the last writing call: one kill for each set of names that it passes through."""
    points = {
        at
        for call in writing_calls(history)[-1:]
        for at in call
        if isinstance(history.events[at], Entry) or at == call[-1]
    }
    return list(kills(history, points))


def spread_out(crashes: list[Crash]) -> Iterator[Crash]:
    """All of `crashes`, in an order of which any beginning is a fair sample."""
    return chain.from_iterable(crashes[::-1][offset::7] for offset in (3, 0, 5, 1, 4, 2, 6))
