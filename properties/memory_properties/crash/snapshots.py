"""Turns the difference between real folders and their last known state into events."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from memory_properties.crash.events import (
    Change,
    Content,
    Disk,
    Entry,
    Folder,
    Name,
    Symlink,
    Truncate,
    Write,
    changed_span,
)

_CLOCK_TICK_NS = 30_000_000  # A file can change again this soon and keep its modification time.
_NAMELESS_FILES_KEPT = 16


@dataclass
class _Known:
    """A node. It is held open, or its inode number could be reused, and closing a descriptor
    would drop the process's locks on the file. (On Windows, holding it would block a rename.)"""

    inode: int
    path: str
    descriptor: int | None
    stamp: tuple[int, int] | None = None


class Snapshots:
    def __init__(self, folders: Sequence[Path], disk: Disk) -> None:
        self.disk = disk
        self._roots = [str(folder) for folder in folders]
        self._devices = {os.stat(folder).st_dev for folder in folders}
        self._known: dict[int, _Known] = {}
        self._by_inode: dict[int, int] = {}
        for root, folder in enumerate(self._roots):
            for path, node in [("", root), *disk.walk(root)]:
                if node not in self._known:
                    full = os.path.join(folder, path)
                    self._learn(node, os.lstat(full).st_ino, full, disk.nodes[node])

    def close(self) -> None:
        for node in list(self._known):
            self._forget(node)

    def node_of(self, descriptor: int) -> int | None:
        status = os.fstat(descriptor)
        return self._by_inode.get(status.st_ino) if status.st_dev in self._devices else None

    def path_of(self, node: int) -> str:
        return self._label(self._known[node].path)

    def set_time_back(self, node: int) -> None:
        """Make the next write show in `was_written`, even one that changes no byte."""
        with suppress(OSError):
            os.utime(self._known[node].path, ns=(0, 0))

    def was_written(self, node: int) -> bool:
        with suppress(OSError, KeyError):
            known = self._known[node]
            return os.stat(known.descriptor or known.path).st_mtime_ns != 0
        return False

    def learn_nameless_files(self) -> Iterator[int]:
        """The new nodes of files opened with O_TMPFILE. Linux shows each as "folder/#inode"."""
        for link in list(Path("/proc/self/fd").iterdir()):
            with suppress(FileNotFoundError):
                path, inode = os.readlink(link).removesuffix(" (deleted)"), link.stat().st_ino
                watched = any(path.startswith(root + os.sep) for root in self._roots)
                if watched and path.endswith(f"/#{inode}") and inode not in self._by_inode:
                    node = self.disk.new_node()
                    self._learn(node, inode, str(link), b"")
                    self.disk.nodes[node], self._known[node].path = b"", path
                    yield node

    def changes(self, names: bool, resizing: bool) -> Iterator[Change]:
        """What happened since the last look. The caller applies each change to `disk`."""
        if names:
            yield from self._entry_changes()
        for node, known in list(self._known.items()):
            old = self.disk.nodes[node]
            if isinstance(old, bytes) and (new := self._read(known)) is not None and new != old:
                path = self._label(known.path)
                if len(new) < len(old) or (resizing and len(new) > len(old)):
                    yield Truncate(node, len(new), path=path)
                start, end = changed_span(self.disk.data(node), new)
                if start < end:
                    yield Write(node, start, new[start:end], path=path)

    def _entry_changes(self) -> Iterator[Entry]:
        found: dict[Name, int] = {}
        todo = list(enumerate(self._roots))
        entries = self.disk.entries
        listed = []
        for parent, folder in todo:
            # Another thread may remove a folder or a file at any moment.
            with suppress(FileNotFoundError), os.scandir(folder) as scan:
                for item in scan:
                    name, node = (parent, item.name), self._by_inode.get(item.inode())
                    if node is None:
                        node, content = self.disk.new_node(), _first_content(item)
                        self._learn(node, item.inode(), item.path, content)
                        yield Entry("create", node, None, name, content, path=self.path_of(node))
                    found[name] = node
                    listed.append((name, node, item.path))
                    if item.is_dir(follow_symlinks=False):
                        todo.append((node, item.path))
        for name, node, path in listed:
            if entries.get(name) != node:
                others = [other for other, at in entries.items() if at == node]
                left = [other for other in others if found.get(other) != node]
                label = f"{self.path_of(node)} → {self._label(path)}"
                old = next(iter(left + others), None)
                yield Entry("rename" if left else "link", node, old, name, path=label)
            self._known[node].path = path
        for name in [name for name in reversed(entries) if name not in found]:
            path = os.path.normpath(os.path.join(self.path_of(name[0]), name[1]))
            yield Entry("remove", entries[name], name, path=path)
        named = {*found.values(), *range(len(self._roots))}
        nameless = [node for node in self._known if node not in named]
        for age, node in enumerate(reversed(nameless)):
            if age >= _NAMELESS_FILES_KEPT or self._known[node].descriptor is None:
                self._forget(node)

    def _learn(self, node: int, inode: int, path: str, content: Content) -> None:
        held = os.name != "nt" and not isinstance(content, Symlink)
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK) if held else None
        self._known[node] = _Known(inode, path, descriptor)
        self._by_inode[inode] = node

    def _forget(self, node: int) -> None:
        known = self._known.pop(node)
        self._by_inode.pop(known.inode, None)
        if known.descriptor is not None:
            os.close(known.descriptor)

    def _read(self, known: _Known) -> bytes | None:
        """The file's bytes, or None if they cannot have changed."""
        if known.descriptor is None:
            return Path(known.path).read_bytes()
        status = os.fstat(known.descriptor)
        stamp = status.st_size, status.st_ctime_ns
        if stamp == known.stamp:
            return None
        known.stamp = stamp if _now() - status.st_ctime_ns > _CLOCK_TICK_NS else None
        return os.pread(known.descriptor, status.st_size, 0) if status.st_size else b""

    def _label(self, path: str) -> str:
        root = next(root for root in self._roots if path.startswith(root + os.sep))
        return path[len(root) + 1 :] or "."


_now = time.time_ns  # Bound early: a kata may stop the clock that the solution sees.


def _first_content(item: os.DirEntry[str]) -> Content:
    if item.is_symlink():
        return Symlink(os.readlink(item.path))
    return Folder() if item.is_dir() else b""
