"""Turns system calls into events, by replaying them on the model of the disk."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from memory_properties.crash.events import (
    Change,
    Content,
    Disk,
    Entry,
    Event,
    Fault,
    Folder,
    Mark,
    Name,
    Symlink,
    Sync,
    Truncate,
    Write,
)
from memory_properties.crash.folders import is_sqlite_index
from memory_properties.crash.processes import OpenFile, Process, already_open
from memory_properties.crash.strace_log import Call
from memory_properties.crash.unmodelled import SUSPECTS, Unmodelled

MARKER = "/dev/null/mark-"
_KINDS = {
    "label": "access faccessat faccessat2",
    "spawn": "clone clone3 fork vfork",
    "follow": "chdir fchdir close dup dup2 dup3 fcntl lseek read readv preadv2",
    "open": "open openat openat2 creat open_by_handle_at",
    "write": "write writev pwrite64 pwritev pwritev2",
    "copy": "sendfile copy_file_range",
    "resize": "truncate ftruncate fallocate",
    "sync": "fsync fdatasync sync syncfs",
    "make": "mkdir mkdirat symlink symlinkat",
    "move": "rename renameat renameat2 link linkat",
    "remove": "unlink unlinkat rmdir",
}
_MODELLED = {name: kind for kind, names in _KINDS.items() for name in names.split()}
TRACED = [*_MODELLED, *SUSPECTS]


class Replay:
    def __init__(self, folders: Sequence[Path], disk: Disk, labels: list[Mark | str]) -> None:
        self.events: list[Event] = []
        self.unseen: str | None = None
        self._disk, self._labels = disk, labels
        self._roots = tuple(f"{folder}/" for folder in folders)
        self._unmodelled = Unmodelled(self._is_watched)
        self._main = Process(os.getcwd())
        self._processes: dict[int, Process] = {}
        self._lines: dict[int, str] = {}
        self._failable: list[tuple[int, Call]] = []
        self._reached: Counter[tuple[str, int]] = Counter()
        for descriptor, path, position, flags in already_open(self._roots):
            if (node := self._node(path)) is not None:
                modes = bool(flags & os.O_APPEND), bool(flags & os.O_DSYNC)
                self._main.files[descriptor] = OpenFile(node, position, *modes)

    def run(self, calls: list[Call]) -> None:
        for call in calls:
            self._reached[call.name, call.ordinal] += 1
            kind = _MODELLED.get(call.name)
            process = self._processes.get(call.thread, self._main)
            if call.injected:
                self._injected(call, process)
            elif call.result >= 0 and (doubt := self._unmodelled.doubt(call, process)):
                self.unseen = self.unseen or doubt
            elif kind and (call.result >= 0 or kind == "label"):
                getattr(self, f"_{kind}")(call, process)

    def faults(self) -> list[Fault]:
        """strace counts each thread's calls apart, so only a count that one reaches is safe."""
        return [
            Fault(at, "failed sync" if "sync" in call.name else "failed write", error, call=which)
            for at, call in self._failable
            if self._reached[which := (call.name, call.ordinal)] == 1
            for error in (["EIO"] if "sync" in call.name else ["ENOSPC"])
        ]

    def _injected(self, call: Call, process: Process) -> None:
        file = self._file(call, process)
        if not file or isinstance(self._disk.nodes[file.node], Folder):
            self.unseen = "the fault hit another call than it was meant for"
        elif "sync" in call.name:
            self._add(call, Sync(file.node, failed=True), call.path_of(0))
        else:
            self.events.append(Mark("note", "the disk is full for a moment: a failed write"))

    def _label(self, call: Call, process: Process) -> None:
        path = call.text(call.name != "access") if call.data() else ""
        # A forked child numbers its own labels, which this process never hears of.
        if path.startswith(MARKER) and process is self._main:
            label = self._labels[int(path.removeprefix(MARKER))]
            if isinstance(label, Mark):
                self.events.append(label)
            else:
                self._lines[call.thread] = label

    def _spawn(self, call: Call, process: Process) -> None:
        self._processes[call.result] = process.child(call)
        self._lines[call.result] = self._lines.get(call.thread, "")

    def _follow(self, call: Call, process: Process) -> None:
        process.follow(call)

    def _open(self, call: Call, process: Process) -> None:
        path = call.result_path
        process.files.pop(call.result, None)
        name, node = self._name(path), self._node(path)
        if name and node is None:
            node = self._disk.new_node()
            self._disk.nodes[node] = b""
            if not call.has("O_TMPFILE"):
                self._add(call, Entry("create", node, None, name), path)
        if node is not None:
            if (call.has("O_TRUNC") or call.name == "creat") and self._disk.data(node):
                self._add(call, Truncate(node, 0), path)
            modes = call.has("O_APPEND"), call.has("O_SYNC", "O_DSYNC")
            process.files[call.result] = OpenFile(node, 0, *modes)

    def _write(self, call: Call, process: Process) -> None:
        if file := self._target(call, process):
            if len(data := call.data()) < call.result:
                self.unseen = f"it writes {call.result:,} bytes in one call"
            position = {"pwrite64": -1, "pwritev": -1, "pwritev2": -2}.get(call.name)
            offset = call.number(position) if position else -1
            self._store(call, file, offset, data[: call.result], call.path_of(0))

    def _copy(self, call: Call, process: Process) -> None:
        target, source, start = (0, 1, 2) if call.name == "sendfile" else (2, 0, 1)
        origin = self._file(call, process, source)
        offset = None if call.args[start] == "NULL" else call.number(start)
        if origin and offset is None:
            offset, origin.position = origin.position, origin.position + call.result
        if not (file := self._target(call, process, target)) or not call.result:
            return
        if not origin:
            self.unseen = f"it copies from {call.path_of(source)}, outside its directory"
            return
        data = self._disk.data(origin.node)[offset:][: call.result]
        to = call.number(3) if target and call.args[3] != "NULL" else -1
        self._store(call, file, to, data, call.path_of(target))

    def _store(self, call: Call, file: OpenFile, offset: int, data: bytes, path: str) -> None:
        at = file.position if offset < 0 else offset
        if file.appends or call.has("RWF_APPEND"):
            at = len(self._disk.data(file.node))
        if offset < 0:
            file.position = at + len(data)
        if data:
            if _MODELLED[call.name] == "write":
                self._failable.append((len(self.events), call))
            self._add(call, write := Write(file.node, at, data), path)
            if file.syncs or call.has("RWF_SYNC", "RWF_DSYNC"):
                self._add(call, Sync(file.node, span=write.span), path)

    def _resize(self, call: Call, process: Process) -> None:
        if call.name == "truncate":
            node = self._node(path := process.paths(call)[0])
        else:
            file, path = self._target(call, process), call.path_of(0)
            node = file.node if file else None
        if node is None or call.has("FALLOC_FL_KEEP_SIZE"):
            return
        size, old = call.number(-1), len(self._disk.data(node))
        if call.name == "fallocate":
            size = max(old, call.number(2) + size)
        if size != old:
            self._add(call, Truncate(node, size), path)

    def _sync(self, call: Call, process: Process) -> None:
        if call.name == "sync" or (call.name == "syncfs" and self._file(call, process)):
            self._add(call, Sync(None), "everything")
        elif file := self._file(call, process):
            if isinstance(self._disk.nodes[file.node], bytes):
                self._failable.append((len(self.events), call))
            self._add(call, Sync(file.node), call.path_of(0))

    def _make(self, call: Call, process: Process) -> None:
        if name := self._name(path := process.paths(call)[-1]):
            content: Content = Symlink(call.text(0)) if "link" in call.name else Folder()
            self._add(call, Entry("create", self._disk.new_node(), None, name, content), path)

    def _move(self, call: Call, process: Process) -> None:
        source, target = process.paths(call)
        old, new, node = self._name(source), self._name(target), self._node(source)
        if source.startswith("/proc/") and source.rpartition("/")[2].isdigit():
            file = process.files.get(int(source.rpartition("/")[2]))
            node = file.node if file else None
        if call.has("RENAME_EXCHANGE") and (old or new):
            self.unseen = "it swaps two names with RENAME_EXCHANGE"
        elif node is None and new:
            self.unseen = f"it moves {source} in from outside its directory"
        elif node is not None and "link" in call.name and not new:
            self.unseen = f"it gives a file the second name {target}, outside its directory"
        elif node is not None and node != self._node(target):
            entry = Entry("link" if "link" in call.name else "rename", node, old, new)
            self._add(call, entry, source, target)

    def _remove(self, call: Call, process: Process) -> None:
        if (node := self._node(path := process.paths(call)[0])) is not None:
            self._add(call, Entry("remove", node, self._name(path)), path)

    def _add(self, call: Call, event: Change | Sync, *paths: str) -> None:
        for root in self._roots:
            paths = tuple((path + "/").removeprefix(root).rstrip("/") or "." for path in paths)
        line = self._lines.get(call.thread, "")
        self.events.append(replace(event, path=" → ".join(paths), line=line))
        self._disk.apply(event)

    def _file(self, call: Call, process: Process, position: int = 0) -> OpenFile | None:
        # The path is checked too, since exec closes descriptors without a line in the log.
        watched = self._is_watched(call.path_of(position))
        return process.files.get(call.number(position)) if watched else None

    def _target(self, call: Call, process: Process, position: int = 0) -> OpenFile | None:
        """The file that `call` changes. Its descriptor may have come over a socket, unseen."""
        file, path = self._file(call, process, position), call.path_of(position)
        if not file and self._is_watched(path) and not call.is_of_a_deleted_file(position):
            name = os.path.basename(path)
            self.unseen = f"it changes {name} through a descriptor that it did not open"
        return file

    def _is_watched(self, path: str) -> bool:
        return (path + "/").startswith(self._roots) and not is_sqlite_index(path)

    def _name(self, path: str) -> Name | None:
        parent, name = os.path.split(path)
        if not self._is_watched(path):
            return None
        folder = self._node(parent)
        return None if folder is None else (folder, name)

    def _node(self, path: str) -> int | None:
        if path + "/" in self._roots:
            return self._roots.index(path + "/")
        name = self._name(path)
        return self._disk.entries.get(name) if name else None
