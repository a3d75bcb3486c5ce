"""The enumerator: a pure function from a history to the states that a crash could leave."""

import sys
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations, groupby

from memory_properties.crash.events import (
    Change,
    Disk,
    Entry,
    Event,
    History,
    Mark,
    Name,
    Sync,
    Write,
)
from memory_properties.crash.tears import Tear, tears

ALL_SUBSETS_UP_TO = 4


@dataclass(frozen=True)
class Crash:
    """One outcome of a crash. Operations are known by their index in `history.events`."""

    history: History  # Up to the crash.
    disk: Disk
    power_loss: bool = False
    unsynced: frozenset[int] = frozenset()
    lost: frozenset[int] = frozenset()
    torn: dict[int, Tear] = field(default_factory=dict)

    @property
    def tears_a_sector(self) -> bool:
        return any(tear.inside_a_sector for tear in self.torn.values())

    def aftermath(self) -> History:
        """What the next process starts from. A kill makes nothing durable."""
        return History(self.disk.reachable()) if self.power_loss else self.history


def crash_states(
    history: History,
    *,
    points: Container[int] | None = None,
    width: int = sys.maxsize,
    platform: str = sys.platform,
    atomic_sectors: bool = False,
) -> Iterator[Crash]:
    """Every distinct state that a crash may leave, kills first.

    A point is the number of events before the crash. Where more than `width` writes wait
    together, about that many of them are singled out, evenly spread.
    """
    points = range(len(history.events) + 1) if points is None else points
    demands = [0]
    for event in history.events:
        demands.append(demands[-1] + (isinstance(event, Mark) and event.kind in ("ack", "fact")))
    seen = set()
    power_losses = _power_losses(history, points, width, platform, atomic_sectors)
    for crash in chain(kills(history, points, width), power_losses):
        key = demands[len(crash.history.events)], hash(frozenset(crash.disk.files().items()))
        if key not in seen:
            seen.add(key)
            yield crash


def kills(history: History, points: Container[int], width: int = sys.maxsize) -> Iterator[Crash]:
    """The process dies between two events. All that it handed to the kernel stays."""
    events, disk = history.events, history.base.copy()
    numbered = enumerate([*events, Mark("note", "the end")])
    for _, group in groupby(numbered, lambda pair: isinstance(pair[1], Write)):
        run = dict(group)
        chosen = _spread(run, width)
        for at, event in run.items():
            inside_a_write = isinstance(event, Sync) and event.span is not None
            if at in points and at in chosen and not inside_a_write:
                yield Crash(History(history.base, events[:at]), disk.copy())
            disk.apply(event)


def _power_losses(
    history: History, points: Container[int], width: int, platform: str, atomic_sectors: bool
) -> Iterator[Crash]:
    """Crashing just before each sync or mark is enough: until then, choices only accumulate."""
    events, ordered = history.events, platform == "win32"
    durable, live = history.base.copy(), history.base.copy()
    pending: dict[int, Change] = {}
    doomed: set[int] = set()  # Covered by a sync that failed: no later sync saves them.
    safe: set[int] = set()  # Synced, but to be replayed after an unsynced write to its file.
    overwritten: dict[int, bytes] = {}
    for at, event in enumerate([*events, Mark("note", "the end")]):
        if isinstance(event, Change):
            pending[at] = event
            if isinstance(event, Write):
                end = event.offset + len(event.data)
                overwritten[at] = live.data(event.node)[event.offset : end]
            live.apply(event)
            continue
        if at in points:
            so_far = History(history.base, events[:at])
            # Data that no name can lead to any more would only use up the bound on subsets.
            named = {*durable.entries.values()}
            named |= {op.node for op in pending.values() if isinstance(op, Entry)}
            open_ = {i: op for i, op in pending.items() if i not in safe and op.node in named}
            for kept, tearable in _subsets(open_, ordered, width):
                ops = {i: op for i, op in pending.items() if i in kept or i in safe}
                unsynced = frozenset(open_)
                crash = Crash(so_far, durable.after(ops.values()), True, unsynced, unsynced - kept)
                yield crash
                for i in tearable:
                    if isinstance(write := pending[i], Write):
                        for tear in tears(write, overwritten[i], atomic_sectors=atomic_sectors):
                            disk = durable.after({**ops, i: tear.part}.values())
                            yield replace(crash, disk=disk, torn={i: tear})
        if isinstance(event, Sync) and event.span and event.node is not None:
            # All of these bytes are saved, also where an earlier write lies only partly in them.
            start, stop = event.span.start, event.span.stop
            pending[at] = Write(event.node, start, live.data(event.node)[start:stop])
        covered = _covered(event, pending, ordered)
        if isinstance(event, Sync) and event.failed:
            doomed |= covered - safe
        elif covered:
            safe |= covered - doomed
            _settle(pending, safe, durable)


def _settle(pending: dict[int, Change], safe: set[int], durable: Disk) -> None:
    """Move what is safe onto the disk, unless an earlier change to its file is still in doubt."""
    in_doubt: set[int] = set()
    for i, op in list(pending.items()):
        if i in safe and (isinstance(op, Entry) or op.node not in in_doubt):
            durable.apply(pending.pop(i))
        elif not isinstance(op, Entry):
            in_doubt.add(op.node)


def _covered(event: Event, pending: dict[int, Change], ordered: bool) -> set[int]:
    """The pending operations that a sync, or on Windows an acknowledgement, makes durable."""
    if isinstance(event, Sync):
        direct = {i for i, op in pending.items() if _saves(event, op)}
        return _with_dependencies(direct, pending, ordered)
    if ordered and isinstance(event, Mark) and event.kind in ("ack", "fact"):
        return {i for i, op in pending.items() if isinstance(op, Entry)}
    return set()


def _saves(sync: Sync, op: Change) -> bool:
    if sync.node is None:
        return True
    if isinstance(op, Entry):
        # For a rename between folders, the one that counts is the one that gains the name.
        name = op.new or op.old
        return name is not None and name[0] == sync.node
    if isinstance(op, Write) and sync.span is not None:
        return op.node == sync.node and op.span[0] in sync.span and op.span[-1] in sync.span
    return op.node == sync.node


def _with_dependencies(chosen: set[int], ops: dict[int, Change], ordered: bool) -> set[int]:
    """A directory operation brings along the earlier ones that share a name with it."""
    result = set(chosen)
    names: set[Name] = set()
    for i, op in reversed(ops.items()):
        if isinstance(op, Entry) and (i in result or (names if ordered else names & op.names)):
            result.add(i)
            names |= op.names
    return result


def _subsets(
    ops: dict[int, Change], ordered: bool, width: int
) -> Iterator[tuple[set[int], Sequence[int]]]:
    """Sets of operations that may persist together, each with those to try torn."""

    def closed(chosen: Iterable[int]) -> set[int]:
        return _with_dependencies(set(chosen), ops, ordered)

    if len(ops) <= ALL_SUBSETS_UP_TO:
        for size in range(len(ops), -1, -1):
            yield from ((set(c), c) for c in combinations(ops, size) if closed(c) == set(c))
        return
    names = {i for i, op in ops.items() if isinstance(op, Entry)}
    singled_out = _spread(ops, width)
    yield set(ops), singled_out
    for missing in singled_out:
        dependents = {i for i in names if missing in names and missing in closed([i])}
        yield set(ops) - dependents - {missing}, ()
    yield set(), ()
    for last in singled_out:
        yield {i for i in ops if i <= last}, [last]
        yield closed([last]), ()
    yield names, ()


def _spread(events: Mapping[int, Event], width: int) -> list[int]:
    """All of `events`, but of many writes only about `width`, the first and last among them."""
    writes = [i for i, event in events.items() if isinstance(event, Write)]
    chosen = {*writes[:: (len(writes) - 1) // width + 1 or 1], *writes[-1:]}
    return [i for i, event in events.items() if i in chosen or not isinstance(event, Write)]
