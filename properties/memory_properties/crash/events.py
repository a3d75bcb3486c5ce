"""What both recorders produce, and the model of a disk that it is replayed on.

Files and folders are numbered nodes, like inodes. A name is an entry in a folder that points at a
node, so a write follows its file through a rename, and data and names can be lost apart.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from memory_properties._base.calls import Call


class CannotRecord(Exception):
    """What the code did to its files could not be seen. The message gives reason and remedy."""


@dataclass(frozen=True)
class Folder:
    """The content of a node that is a directory."""


@dataclass(frozen=True)
class Symlink:
    target: str


Content = bytes | Folder | Symlink
Name = tuple[int, str]  # A folder's node, and an entry in it.


@dataclass(frozen=True, kw_only=True)
class _Seen:
    path: str = ""  # For people only: replaying goes by node.
    line: str = ""  # Such as "kata.py:14".


@dataclass(frozen=True)
class Entry(_Seen):
    """A directory operation: `node` gains the name `new`, loses the name `old`, or both."""

    verb: Literal["create", "link", "rename", "remove"]
    node: int
    old: Name | None = None  # A link keeps it.
    new: Name | None = None
    content: Content = b""  # What a created node starts as.

    @property
    def names(self) -> set[Name]:
        return {name for name in (self.old, self.new) if name}


@dataclass(frozen=True)
class Write(_Seen):
    node: int
    offset: int
    data: bytes

    @property
    def span(self) -> range:
        return range(self.offset, self.offset + len(self.data))

    def edit(self, file: bytearray) -> None:
        if self.offset > len(file):
            file += bytes(self.offset - len(file))
        file[self.offset : self.offset + len(self.data)] = self.data


@dataclass(frozen=True)
class Truncate(_Seen):
    node: int
    size: int

    def edit(self, file: bytearray) -> None:
        file[self.size :] = bytes(max(0, self.size - len(file)))


@dataclass(frozen=True)
class Sync(_Seen):
    node: int | None  # None syncs everything.
    failed: bool = False
    #: An O_DSYNC write saves only these bytes of its file, and the size. It is one system call
    #: with the write before it, so no kill comes between the two.
    span: range | None = None


@dataclass(frozen=True)
class Mark:
    """Something that is not a file operation, on the same timeline.

    A "start" or a "note" demands nothing new of a recovery. An "ack" (a writing call has
    returned) or a "fact" (a tool had its effect, say) does.
    """

    kind: Literal["start", "ack", "fact", "note"]
    text: str
    value: Any = field(default=None, compare=False)
    call: Call | None = field(default=None, compare=False)  # For a start.

    @property
    def demands(self) -> bool:
        return self.kind in ("ack", "fact")


Change = Entry | Write | Truncate
Event = Change | Sync | Mark
Script = Callable[[Callable[[Mark], None]], object]  # Is handed the function that sets a mark.


def verb_of(event: Event) -> object:
    """What kind of event it is, whatever its file and its bytes."""
    return event.verb if isinstance(event, Entry) else type(event)


@dataclass
class Disk:
    """Watched folders and all that is in them. The first is node 0, the second node 1."""

    nodes: dict[int, Content] = field(default_factory=lambda: {0: Folder()})
    entries: dict[Name, int] = field(default_factory=dict)

    def copy(self) -> "Disk":
        return Disk(dict(self.nodes), dict(self.entries))

    def new_node(self) -> int:
        # Numbers have gaps only after a power loss, so the first try is nearly always free.
        return next(node for node in count(len(self.nodes)) if node not in self.nodes)

    def data(self, node: int) -> bytes:
        content = self.nodes.get(node)
        return content if isinstance(content, bytes) else b""

    def apply(self, *events: Event) -> None:
        # Each file is copied once, however many of the events change it.
        edited: dict[int, bytearray] = {}
        for event in events:
            if isinstance(event, Entry):
                self.nodes.setdefault(event.node, event.content)
                if event.old and event.verb != "link":
                    self.entries.pop(event.old, None)
                if event.new:
                    self.entries[event.new] = event.node
            elif isinstance(event, (Write, Truncate)):
                if event.node not in edited:
                    edited[event.node] = bytearray(self.data(event.node))
                event.edit(edited[event.node])
        for node, data in edited.items():
            self.nodes[node] = bytes(data)

    def after(self, events: Iterable[Event]) -> "Disk":
        disk = self.copy()
        disk.apply(*events)
        return disk

    def walk(self, root: int = 0) -> Iterator[tuple[str, int]]:
        """Each path that can be reached from a folder, with its node, parents first."""
        listings: dict[int, list[tuple[str, int]]] = {}
        for (folder, name), node in self.entries.items():
            listings.setdefault(folder, []).append((name, node))
        return _walk(listings, root, "", ())

    def reachable(self) -> "Disk":
        """Without the entries of folders that have lost their own name."""
        folders = {0, *(node for _, node in self.walk())}
        entries = {name: node for name, node in self.entries.items() if name[0] in folders}
        return Disk(dict(self.nodes), entries)

    def files(self, root: int = 0) -> dict[str, Content]:
        return {path: self.nodes[node] for path, node in self.walk(root)}


def _walk(
    listings: dict[int, list[tuple[str, int]]], folder: int, prefix: str, above: tuple[int, ...]
) -> Iterator[tuple[str, int]]:
    for name, node in listings.get(folder, ()):
        if node not in above:  # Losing some renames can leave a folder inside itself.
            yield prefix + name, node
            if node in listings:
                yield from _walk(listings, node, f"{prefix}{name}/", (*above, folder))


@dataclass(frozen=True)
class Fault:
    """One way to make the write or sync that was event number `at` go wrong in a second run."""

    at: int
    kind: Literal["failed write", "short write", "failed sync"]
    error: str = "EIO"
    size_limit: int = 0  # In process: where in the file the write is stopped.
    call: tuple[str, int] = ("", 0)  # Under strace: the system call, and which one of them.


@dataclass(frozen=True)
class History:
    """A durable disk and what happened to it since."""

    base: Disk = field(default_factory=Disk)
    events: tuple[Event, ...] = ()
    faults: tuple[Fault, ...] = ()  # Those that its recorder could inject.

    def live(self) -> Disk:
        """What a running process sees at the end."""
        return self.base.after(self.events)

    def marks(self) -> list[Mark]:
        return [event for event in self.events if isinstance(event, Mark)]


def changed_span(old: bytes, new: bytes) -> tuple[int, int]:
    """The smallest range of `new` outside which it equals `old`."""
    start = _common_prefix(old, new)
    if len(new) > len(old):
        return start, len(new)
    return start, max(start, len(new) - _common_prefix(old[: len(new)][::-1], new[::-1]))


def _common_prefix(one: bytes, other: bytes) -> int:
    # Bisection, because comparing slices runs in C and files can hold megabytes.
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low
