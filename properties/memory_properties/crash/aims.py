"""Where in a history a crash is worth its cost."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise, zip_longest

from memory_properties.crash.events import Entry, History, Mark, Sync, Truncate, Write, verb_of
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
    known by their pattern of operations, which finds the one append in a hundred that compacts,
    and by how long their new names are, which finds the file "10" that sorts before "9".
    """
    everything, writing = calls(history), writing_calls(history)
    points: set[int] = set()
    found: set[object] = set()
    story, previous = hash(frozenset(history.base.files().items())), None
    for call in everything:
        story, shape = hash((story, history.events[call.start])), _shape(history, call)
        pattern = previous, shape, _name_lengths(history, call), story if previous is None else None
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
    return tuple(verb for verb, _ in groupby(map(verb_of, events)))


def _name_lengths(history: History, call: range) -> frozenset[int]:
    events = history.events[call.start : call.stop]
    return frozenset(len(it.new[1]) for it in events if isinstance(it, Entry) and it.new)


def kills_before_syncs(history: History) -> list[Crash]:
    """In the last writing call: the moments when most can be read and is not yet durable."""
    return _kills_before_syncs_in(history, [last_write(history)])


def kills_before_changes_of_routine(history: History, points: set[int]) -> list[Crash]:
    """In a long script: leave a call unsynced, where the next is the one to rotate or compact."""
    if len(calls(history)) <= SHORT_SCRIPT:
        return []
    shapes = {call: _shape(history, call) for call in writing_calls(history)}
    routine = Counter(shapes.values()).most_common(1)
    chosen = [
        call
        for call, following in pairwise(shapes)
        if following.start + 1 in points and shapes[following] != routine[0][0]
    ]
    return _kills_before_syncs_in(history, chosen)


def _kills_before_syncs_in(history: History, chosen: list[range]) -> list[Crash]:
    points = {at for call in chosen for at in call if isinstance(history.events[at], Sync)}
    return list(kills(history, points))


def kills_while_opening(history: History, points: set[int]) -> list[Crash]:
    """In the first opening: a new name is not yet durable, and the next run will find it there."""
    events = history.events
    steps = [at for at in calls(history)[0] if isinstance(events[at], Entry | Sync)]
    chosen = {
        at
        for before, at in pairwise(steps)
        if verb_of(events[before]) in ("create", "rename") and isinstance(events[at], Sync)
    }
    return list(kills(history, chosen & points))


def kills_before_renames(history: History) -> list[Crash]:
    """In the last writing call: one kill for each set of names that it passes through."""
    call = last_write(history)
    points = {at for at in call if isinstance(history.events[at], Entry) or at == call[-1]}
    return list(kills(history, points))


def until_closing(history: History, first: Crash) -> range:
    """The points between the crash `first` and the clean close, which has had its crashes."""
    return range(len(first.aftermath().events) + 1, closing(history) + 1)


def closing(history: History) -> int:
    """Where the clean close starts. If the store has no `close`, the end."""
    last, call = calls(history)[-1], history.marks()[-1].call
    return last.start if call is not None and call.method == "close" else last.stop


def undoes_the_past(crash: Crash, killed_at: int) -> bool:
    """Whether a power loss takes back something that a killed process had left readable."""
    return any(at < killed_at for at in (*crash.lost, *crash.torn))


def most_varied_first(crashes: Iterable[Crash]) -> list[Crash]:
    """One crash of each kind, the latest, then a second of each, and so on."""
    kinds: dict[object, list[Crash]] = {}
    for crash in reversed(list(crashes)):
        events = crash.history.events
        torn = [re.sub(r"\d", "", tear.description) for tear in crash.torn.values()]
        lost = frozenset(verb_of(events[at]) for at in crash.lost)
        kind = (*torn, lost) if crash.power_loss else tuple(map(verb_of, events[-1:]))
        kinds.setdefault(kind, []).append(crash)
    return [crash for turn in zip_longest(*kinds.values()) for crash in turn if crash]


def recovery_pattern(first: Crash, history: History) -> object:
    """What a process did after the crash `first`. Two that did the same need one second crash."""
    start = len(first.aftermath().events)
    found = {node for _, node in first.disk.walk()}
    touched = {it.node for it in history.events[start:] if isinstance(it, Write | Truncate)}
    shapes = tuple(_shape(history, call) for call in calls(history, start))
    return shapes, frozenset(touched & found), bool(first.torn)
