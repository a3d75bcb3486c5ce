"""The recorder for pure Python: it looks at the folders around every call that might write."""

import errno
import mmap
import os
import re
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any

from memory_properties._isolation.hooks import auditing
from memory_properties.crash import hooks, shim
from memory_properties.crash.events import (
    Change,
    Disk,
    Entry,
    Event,
    Fault,
    Mark,
    Script,
    Sync,
    Truncate,
    Write,
)
from memory_properties.crash.size_limit import SizeLimit
from memory_properties.crash.snapshots import Snapshots

_SYNC_FLAGS = getattr(os, "O_SYNC", 0) | getattr(os, "O_DSYNC", 0)
_NAMELESS = getattr(os, "O_TMPFILE", -1)
_CHILDREN = {"subprocess.Popen", "os.fork", "os.forkpty", "os.system", "os.posix_spawn", "os.spawn"}
_CHANGES = {
    *("open", "os.truncate", "os.rename", "os.link", "os.symlink"),
    *("os.remove", "os.mkdir", "os.rmdir"),
}
_AUDITED = {open, os.open, os.rename, os.replace, os.remove, os.unlink, os.mkdir}
_HIDDEN = {*_CHILDREN, "sqlite3.connect", "ctypes.dlsym", "mmap.__new__", "os.setxattr"}
_WRITABLE = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_SHIMMED = ("fsync", "fdatasync", "sync", "pwritev")
_WRITING_CALLS = ("write", "pwrite", "flush", "close", "__exit__", "print", "dump", "send", "seek")
#: Each look compares every file, so this many events among this many files begin to be slow.
MANY = 200


class TooManyFiles(Exception):
    """An impatient recording stopped looking, and let its script run to the end."""


class InProcess:
    """One recording. Afterwards, `unseen` says why `events` cannot be trusted, if so."""

    def __init__(
        self,
        folders: Sequence[Path],
        disk: Disk,
        fault: Fault | None = None,
        impatient: bool = False,
    ) -> None:
        self.events: list[Event] = []
        self.faults: list[Fault] = []
        self.unseen: str | None = None
        self._snapshots = Snapshots(folders, disk)
        self._fault = fault
        self._impatient = impatient
        self._gave_up = False
        self._lock = threading.RLock()
        self._busy = False
        self._over = False
        self._pid = os.getpid()
        self._opened: dict[str, int] = {}  # The flags of each name that Python opened to write.
        self._last_opened: str | None = None
        self._nameless_flags = 0  # Those of the last file that was opened with O_TMPFILE.
        self._syncing: dict[int, list[bool]] = {}  # For each opening of a file: with O_SYNC?
        self._truncating = False
        self._unsynced: list[Write] = []
        self._doomed: list[Write] = []
        self._naming: set[int] = set()  # The threads that are about to change a name.
        self._limit = SizeLimit()

    def run(self, script: Script) -> None:
        with (
            closing(self._snapshots),
            shim.listening(self._on_sync),
            auditing(_CHANGES, self._on_naming),
            auditing(_HIDDEN, self._on_hidden),
            hooks.watching_calls(self._on_call),
        ):
            try:
                script(self._on_mark)
            finally:
                with self._looking(None):
                    self._over = True
                self._limit.lift()
        if self._gave_up:
            raise TooManyFiles

    @contextmanager
    def _looking(
        self, frame: FrameType | None, names: bool = True, resizing: bool = False
    ) -> Iterator[bool]:
        """Catch up with the folders, one thread at a time. Yields False to our own file calls."""
        if os.getpid() != self._pid:  # In a forked child, whose copy of the lock may be taken.
            yield False
            return
        with self._lock:
            if self._busy or self._over:
                yield False
                return
            self._busy = True
            try:
                names = names or bool(self._naming)
                self._naming.discard(threading.get_ident())
                if names and self._nameless_flags:
                    self._find_nameless_files()
                for change in self._snapshots.changes(names, resizing):
                    self._on_change(replace(change, line=hooks.solution_line(frame)))
                if self._doomed:
                    self._notice_rewrites(frame)
                files = len(self._snapshots.disk.entries)
                if self._impatient and min(files, len(self.events)) > MANY:
                    self._gave_up = self._over = True
                yield True
            finally:
                self._busy = False

    def _find_nameless_files(self) -> None:
        try:
            for node in self._snapshots.learn_nameless_files():
                self._syncing[node] = [bool(self._nameless_flags & _SYNC_FLAGS)]
        except OSError:  # There is no /proc to find them in.
            self._cannot_see("it writes a file that has no name")

    def _cannot_see(self, reason: str) -> None:
        self.unseen = self.unseen or reason

    def _on_mark(self, mark: Mark) -> None:
        with self._looking(None, names=mark.kind != "start") as recording:
            if recording:
                self._add(mark)

    def _on_call(self, frame: FrameType, event: str, function: Any) -> None:
        name = function.__name__
        if name in _SHIMMED and frame.f_code.co_filename != shim.__file__:
            self._cannot_see(f"it took {name} from os before the recording began")
        if function in _AUDITED and (event == "c_call" or not self._naming):
            return  # `_on_naming` looks before it, and knows if it can change anything.
        writes = name.startswith(_WRITING_CALLS)
        resizing = event != "c_call" and name.endswith(("truncate", "fallocate"))
        # Listing the folders is the slow part of a look, and a write changes no name.
        with self._looking(frame, not writes, resizing):
            if event == "c_exception" and writes:
                self._limit.lift()

    def _on_naming(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not args[2] & _WRITABLE:
            return
        with self._looking(sys._getframe()) as recording:
            if recording:
                self._naming.add(threading.get_ident())
                if event == "open":
                    self._on_open(*args)
                elif event == "os.truncate":  # Given a path, it opens nothing.
                    self._truncating = True

    def _on_hidden(self, event: str, args: tuple[Any, ...]) -> None:
        if event in _CHILDREN:
            self._cannot_see("it starts another process")
        elif event == "sqlite3.connect" and args[0] != ":memory:":
            self._cannot_see("it uses sqlite3, which writes from C")
        elif event == "ctypes.dlsym" and re.search("sync|write|fcntl|syscall", str(args[1])):
            self._cannot_see(f"it calls {args[1]} through ctypes")
        elif event == "mmap.__new__" and args[0] != -1 and args[2] != mmap.ACCESS_READ:
            with self._looking(sys._getframe(1)) as recording:
                if recording and self._snapshots.node_of(args[0]) is not None:
                    self._cannot_see("it maps a file into memory")
        elif event == "os.setxattr" and os.fsdecode(args[1]).startswith("user."):
            self._cannot_see("it sets an extended attribute")

    def _on_open(self, path: Any, mode: str | None, flags: int) -> None:
        if isinstance(path, int):
            return
        if flags & _NAMELESS == _NAMELESS:
            self._nameless_flags = flags
            return
        # The audit event does not tell `dir_fd`, so only the last part of the path is certain.
        path = os.fsdecode(path)
        name = os.path.basename(os.path.realpath(path) if os.path.islink(path) else path)
        self._opened[name] = flags
        # open() with an opener is audited twice, and the opener's flags are the real ones.
        by_opener = mode is None and self._last_opened == name
        self._last_opened = name if mode else None
        for (_, entry), node in self._snapshots.disk.entries.items():
            if entry == name:
                earlier = self._syncing.get(node, [])[: -1 if by_opener else None]
                self._syncing[node] = [*earlier, bool(flags & _SYNC_FLAGS)]

    def _on_change(self, change: Change) -> None:
        self._snapshots.disk.apply(change)
        if isinstance(change, Entry):
            if change.verb == "create" and change.new and change.content == b"":
                if change.new[1] in self._opened:
                    self._syncing[change.node] = [bool(self._opened[change.new[1]] & _SYNC_FLAGS)]
                else:
                    self._cannot_see(f"{change.path} was created from C")
        elif isinstance(change, Truncate) and self._truncating:
            self._truncating = False
        elif change.node not in self._syncing:
            self._cannot_see(f"{change.path} was written from C")
        if isinstance(change, Write):
            self._on_write(change)
        else:
            self._add(change)

    def _on_write(self, write: Write) -> None:
        if self._limit.available:
            at, middle = len(self.events), write.offset + len(write.data) // 2
            self.faults.append(Fault(at, "failed write"))
            if middle > write.offset:
                self.faults.append(Fault(at, "short write", size_limit=middle))
        self._unsynced.append(write)
        self._add(write)
        end = write.offset + len(write.data)
        doomed = [old for old in self._doomed if old.node == write.node]
        if any(old.offset < end and write.offset < old.offset + len(old.data) for old in doomed):
            self._rewrite(doomed, write.line)
        elif doomed:
            self._snapshots.set_time_back(write.node)
        syncing = set(self._syncing.get(write.node, ()))
        if len(syncing) > 1:
            self._cannot_see("it opens one file both with and without O_SYNC")
        elif syncing == {True}:
            self._add(Sync(write.node, span=write.span, path=write.path, line=write.line))

    def _notice_rewrites(self, frame: FrameType | None) -> None:
        # Writing the same bytes again mends a failed sync, and no comparison shows it.
        if doomed := [old for old in self._doomed if self._snapshots.was_written(old.node)]:
            self._rewrite(doomed, hooks.solution_line(frame))

    def _rewrite(self, doomed: list[Write], line: str) -> None:
        for old in doomed:
            self._doomed.remove(old)
            if data := self._snapshots.disk.data(old.node)[old.offset :][: len(old.data)]:
                self._add(replace(old, data=data, line=line))

    def _on_sync(self, descriptor: int | None, span: range | None) -> None:
        frame = sys._getframe(1)  # Our own would hold itself, and so keep its callers alive.
        with self._looking(frame) as recording:
            if not recording:
                return
            line = hooks.solution_line(frame)
            if descriptor is None:
                self._add(Sync(None, path="everything", line=line))
            elif (node := self._snapshots.node_of(descriptor)) is not None:
                sync = Sync(node, span=span, path=self._snapshots.path_of(node), line=line)
                if span is None and isinstance(self._snapshots.disk.nodes[node], bytes):
                    self._sync_file(node, sync)
                else:
                    self._add(sync)

    def _sync_file(self, node: int, sync: Sync) -> None:
        """Record a sync of a whole file, and make it fail if that is this recording's fault."""
        at, fault = len(self.events), self._fault
        self.faults += [Fault(at, "failed sync", name) for name in ("EIO", "ENOSPC")]
        error = fault.error if fault and (fault.at, fault.kind) == (at, "failed sync") else ""
        covered = [write for write in self._unsynced if write.node == node]
        self._unsynced = [write for write in self._unsynced if write.node != node]
        self._add(replace(sync, failed=bool(error)))
        if error:
            self._doomed = covered
            self._snapshots.set_time_back(node)
            raise OSError(getattr(errno, error), os.strerror(getattr(errno, error)))

    def _add(self, event: Event) -> None:
        self._limit.lift()
        self.events.append(event)
        fault = self._fault
        if fault and fault.at == len(self.events) and fault.kind != "failed sync":
            self.events.append(Mark("note", f"the disk is full for a moment: a {fault.kind}"))
            self._limit.lower(fault.size_limit)  # Until that write has been made.
