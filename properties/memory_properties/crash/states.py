"""The enumerator: a pure function from a history to the states that a crash could leave."""

import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, combinations, groupby

from memory_properties.crash.events import Change, Disk, Entry, Event, History, Mark, Sync, Write
from memory_properties.crash.tears import Tear, tears
from memory_properties.crash.unsynced import Unsynced, with_dependencies, with_dependents

ALL_SUBSETS_UP_TO = 4
THE_END = Mark("note", "the end")

#: Given a point and the operations in doubt there, picks those to lose, keep and tear one by one.
SingleOut = Callable[[int, Mapping[int, Change]], Sequence[int]]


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
    losses = power_losses(
        history, points, lambda _, ops: _spread(ops, width), platform, atomic_sectors
    )
    return distinct(history, chain(kills(history, points, width), losses))


def distinct(history: History, crashes: Iterable[Crash]) -> Iterator[Crash]:
    """Without those that leave the same files as an earlier one, and demand no more."""
    demands = [0, *accumulate(isinstance(it, Mark) and it.demands for it in history.events)]
    seen = set()
    for crash in crashes:
        key = demands[len(crash.history.events)], hash(frozenset(crash.disk.files().items()))
        if key not in seen:
            seen.add(key)
            yield crash


def kills(history: History, points: Container[int], width: int = sys.maxsize) -> Iterator[Crash]:
    """The process dies between two events. All that it handed to the kernel stays."""
    events, disk, replayed = history.events, history.base, 0
    for _, group in groupby(enumerate([*events, THE_END]), lambda pair: isinstance(pair[1], Write)):
        run = dict(group)
        for at in _spread(run, width):
            if at in points and can_be_killed_before(run[at]):
                disk, replayed = disk.after(events[replayed:at]), at
                yield Crash(History(history.base, events[:at]), disk)


def can_be_killed_before(event: Event) -> bool:
    """A synchronous write and its sync are one system call."""
    return not (isinstance(event, Sync) and event.span is not None)


def power_losses(
    history: History,
    points: Container[int],
    single_out: SingleOut,
    platform: str,
    atomic_sectors: bool,
) -> Iterator[Crash]:
    """Crashing just before each sync or mark is enough: until then, choices only accumulate."""
    unsynced = Unsynced(history.base, ordered=platform == "win32")
    for at, event in enumerate([*history.events, THE_END]):
        if at in points and not isinstance(event, Change):
            so_far = History(history.base, history.events[:at])
            yield from _power_losses_after(so_far, unsynced, single_out, atomic_sectors)
        unsynced.follow(at, event)


def _power_losses_after(
    history: History, unsynced: Unsynced, single_out: SingleOut, atomic_sectors: bool
) -> Iterator[Crash]:
    durable, in_doubt = unsynced.durable, unsynced.in_doubt()
    singled_out, at_risk = single_out(len(history.events), in_doubt), frozenset(in_doubt)
    for kept, tearable in _subsets(in_doubt, singled_out, unsynced.ordered):
        ops = {i: op for i, op in unsynced.pending.items() if i in kept or i in unsynced.safe}
        crash = Crash(history, durable.after(ops.values()), True, at_risk, at_risk - kept)
        yield crash
        for i in tearable:
            if isinstance(write := ops[i], Write):
                for tear in tears(write, unsynced.overwritten[i], atomic_sectors=atomic_sectors):
                    disk = durable.after({**ops, i: tear.part}.values())
                    yield replace(crash, disk=disk, torn={i: tear})


def _subsets(
    ops: dict[int, Change], singled_out: Sequence[int], ordered: bool
) -> Iterator[tuple[set[int], Sequence[int]]]:
    """Sets of operations that may persist together, each with those to try torn."""
    if len(ops) <= ALL_SUBSETS_UP_TO:
        for size in range(len(ops), -1, -1):
            for chosen in combinations(ops, size):
                if with_dependencies(chosen, ops, ordered) == set(chosen):
                    yield set(chosen), chosen
        return
    yield set(ops), singled_out
    for missing in singled_out:
        yield set(ops) - with_dependents([missing], ops, ordered), ()
    yield set(), ()
    for last in singled_out:
        yield {i for i in ops if i <= last}, [last]
        yield with_dependencies([last], ops, ordered), ()
    yield {i for i, op in ops.items() if isinstance(op, Entry)}, ()


def _spread(events: Mapping[int, Event], width: int) -> list[int]:
    """All of `events`, but of many writes only about `width`, the first and last among them."""
    writes = [i for i, event in events.items() if isinstance(event, Write)]
    chosen = {*writes[:: (len(writes) - 1) // width + 1 or 1], *writes[-1:]}
    return [i for i, event in events.items() if i in chosen or not isinstance(event, Write)]
