"""Follows a history, and knows at each point which of its changes a power loss could undo."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile

from memory_properties.crash.events import (
    Change,
    Disk,
    Entry,
    Event,
    Mark,
    Name,
    Sync,
    Write,
    verb_of,
)


class Unsynced:
    """Operations are known by their index in the history. `ordered` selects Windows's rules."""

    def __init__(self, base: Disk, ordered: bool) -> None:
        self.ordered = ordered
        self.durable, self.live = base.copy(), base.copy()
        #: What has yet to be applied to `durable`, in order.
        self.pending: dict[int, Change] = {}
        #: Synced, but to be replayed after an unsynced write to its file.
        self.safe: set[int] = set()
        #: What the file held where each write went.
        self.overwritten: dict[int, bytes] = {}
        self._doomed: set[int] = set()  # Covered by a sync that failed: no later sync saves them.
        # `pending` again, sorted out so that a sync need not look at the changes to other files.
        self._entries: dict[int, Change] = {}
        self._data: dict[int, dict[int, Change]] = defaultdict(dict)

    @property
    def pending_data(self) -> int:
        """How many of the pending operations are writes and truncations."""
        return len(self.pending) - len(self._entries)

    def in_doubt(self) -> dict[int, Change]:
        """The operations whose loss could show. Data that no name can lead to is not among them."""
        named = {*self.durable.entries.values(), *(op.node for op in self._entries.values())}
        return {i: op for i, op in self.pending.items() if i not in self.safe and op.node in named}

    def follow(self, at: int, event: Event) -> None:
        if isinstance(event, Sync):
            self._sync(at, event)
        elif isinstance(event, Mark):
            if self.ordered and event.demands:
                self._save(self._entries)
        else:
            if isinstance(event, Write):
                end = event.offset + len(event.data)
                self.overwritten[at] = self.live.data(event.node)[event.offset : end]
            self._add(at, event)
            self.live.apply(event)

    def _add(self, at: int, op: Change) -> None:
        self.pending[at] = self._group_of(op)[at] = op

    def _group_of(self, op: Change) -> dict[int, Change]:
        return self._entries if isinstance(op, Entry) else self._data[op.node]

    def _sync(self, at: int, sync: Sync) -> None:
        if sync.span and sync.node is not None:
            # All of these bytes are saved, also where an earlier write lies only partly in them.
            start, stop = sync.span.start, sync.span.stop
            self._add(at, Write(sync.node, start, self.live.data(sync.node)[start:stop]))
        if sync.node is None:
            covered = set(self.pending)
        elif self._is_folder(sync.node):
            covered = self._saved_with(sync.node)
        else:
            covered = {i for i, op in self._data[sync.node].items() if _within(op, sync.span)}
        if sync.failed:
            self._doomed |= covered - self.safe
        else:
            self._save(covered)

    def _is_folder(self, node: int) -> bool:
        return not isinstance(self.live.nodes.get(node, b""), bytes)

    def _saved_with(self, folder: int) -> set[int]:
        direct = {i for i, op in self._entries.items() if _folder_of(op) == folder}
        covered = with_dependencies(direct, self._entries, self.ordered)
        # Only an empty folder can be removed, so its removal depends on all that was done in it.
        removed = [self._entries[i].node for i in covered if verb_of(self._entries[i]) == "remove"]
        return covered.union(*map(self._saved_with, filter(self._is_folder, removed)))

    def _save(self, covered: Iterable[int]) -> None:
        """Move these onto the disk, unless an earlier change to their file is still in doubt."""
        saved = set(covered) - self._doomed
        self.safe |= saved
        ready = sorted(i for i in saved if i in self._entries)
        for node in {self.pending[i].node for i in saved if i not in self._entries}:
            ready += takewhile(self.safe.__contains__, self._data[node])
        for i in ready:
            op = self.pending.pop(i)
            del self._group_of(op)[i]
            self.durable.apply(op)


def _within(op: Change, span: range | None) -> bool:
    if isinstance(op, Write) and span is not None:
        return op.span[0] in span and op.span[-1] in span
    return True


def _folder_of(op: Change) -> int | None:
    """For a rename between folders, the one that counts is the one that gains the name."""
    name = (op.new or op.old) if isinstance(op, Entry) else None
    return name[0] if name else None


def with_dependencies(chosen: Iterable[int], ops: Mapping[int, Change], ordered: bool) -> set[int]:
    """A directory operation is kept only with the earlier ones that share a name with it."""
    return _chained(chosen, reversed([*ops.items()]), ordered)


def with_dependents(chosen: Iterable[int], ops: Mapping[int, Change], ordered: bool) -> set[int]:
    """A directory operation is lost only with the later ones that share a name with it."""
    return _chained(chosen, ops.items(), ordered)


def _chained(chosen: Iterable[int], ops: Iterable[tuple[int, Change]], ordered: bool) -> set[int]:
    result = set(chosen)
    names: set[Name] = set()
    for i, op in ops:
        if isinstance(op, Entry) and (i in result or (names if ordered else names & op.names)):
            result.add(i)
            names |= op.names
    return result
