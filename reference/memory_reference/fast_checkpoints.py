"""Kata 8's contract at the speed of the device: one write and one sync a save.

A rename costs two syncs and a change to the file system's journal. Overwriting blocks that a file
already has costs neither, so a save goes into spare room in one file, beside the last state and
never over it. docs/fast-checkpoints.md gives the format and the limits.
"""

import os
import stat
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from memory_reference import _checkpoint_format as layout
from memory_reference import _checkpoint_json as codec
from memory_reference import _checkpoint_patch as patches
from memory_reference._checkpoint_file import DurableFile
from memory_reference._checkpoint_format import PAGE, CheckpointError
from memory_reference._checkpoint_lists import LongLists

__all__ = ["CheckpointError", "Checkpointer"]

LONGEST_CHAIN = 128  # Each patch costs `load` one copy of the state.
SHRINK_ABOVE = 2**20


class Checkpointer:
    """Keeps one state in `directory`, which must exist. Threads may share an instance.

    `check_values=False` saves time on large states, and lets orjson store what is not JSON in its
    own way: NaN as null, a tuple as a list, a date as text.
    """

    def __init__(self, directory: str | os.PathLike[str], *, check_values: bool = True) -> None:
        # A volume that is not mounted must not read as "nothing saved".
        if not _is_directory(directory):
            raise NotADirectoryError(f"There is no directory {os.fspath(directory)!r}.")
        self._path = Path(directory).resolve() / "state.checkpoint"
        self._check_values = check_values
        self._lock = threading.RLock()  # A signal handler may save in the middle of a save.
        self._log: _Log | None = None

    def save(self, state: dict[str, Any]) -> None:
        """Return once `state` is durable. What is not JSON raises `TypeError` or `ValueError`."""
        data = self._encode(state)
        with self._lock:
            # The log is trusted again only if this save succeeds.
            log, self._log = self._log, None
            try:
                if log is not None and log.add(data):
                    self._log = log
                    return
            finally:
                if log is not None and self._log is None:
                    log.file.close()
            # What we read from a file that a killed process or a failed sync left may not be on the
            # disk, so we cannot tell which part of it is spare. A new file needs no such knowledge.
            self._read()  # Raises, rather than replace what might be rescued.
            self._log = _Log(self._path, data)

    def load(self) -> dict[str, Any] | None:
        """The last state saved, or `None`. A file that cannot be read raises `CheckpointError`."""
        with self._lock:
            data = self._read()
        return None if data is None else codec.decode(data)

    def close(self) -> None:
        """Release the file. Durability does not depend on this call."""
        with self._lock:
            log, self._log = self._log, None
            if log is not None:
                with suppress(OSError):
                    log.seal()
                log.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _encode(self, state: dict[str, Any]) -> bytes:
        log, data = self._log, None
        if self._check_values and log is not None and log.expects_a_patch():
            data = log.long_lists.encode(state)
        return data or codec.encode(state, self._check_values)

    def _read(self) -> bytes | None:
        # A read that another instance's saves overtake can find parts of different moments, which
        # look like damage. Real damage reads the same twice.
        earlier = None
        while True:
            try:
                content = self._path.read_bytes()
                return layout.latest_state(content)
            except FileNotFoundError:
                return None
            except CheckpointError as error:
                if content == earlier:
                    raise CheckpointError(f"{self._path} {error}") from None
                earlier = content


class _Log:
    """A file that this process made, so that all of it is known to be durable.

    One of its two areas holds a whole state and the patches since. The other is spare.
    """

    def __init__(self, path: Path, data: bytes) -> None:
        self._area = _area_for(data)
        self._start = self._end = PAGE
        self._number = self._chain = self._wholes_in_a_row = 0
        self._data = data
        self._pid = os.getpid()
        self.long_lists = LongLists()
        self.file = DurableFile(path, buffer_size=self._area)
        with self.file.drafting(size=PAGE + 2 * self._area):
            self.file.write(0, layout.put_header(self.file.buffer, self._area))
            self._write(layout.WHOLE, data)

    def add(self, data: bytes) -> bool:
        """Make `data` the durable state. False if that needs a new file."""
        if not self._resume() or not (self._add_patch(data) or self._add_whole(data)):
            return False
        self.file.sync()
        self._data = data
        has_its_name = self.file.still_has_its_name()
        self.file.pause()
        return has_its_name

    def expects_a_patch(self) -> bool:
        """Looking for what has stayed the same takes time. While little does, look now and then."""
        return self._wholes_in_a_row < 2 or self._wholes_in_a_row % 8 == 0

    def seal(self) -> None:
        """Damage to the last record looks like a torn write, so end on one that changes nothing."""
        if self._resume():
            self._write(layout.PATCH, patches.unchanged(self._data))

    def _resume(self) -> bool:
        # In a forked child, the parent may have written since the fork.
        return self._pid == os.getpid() and self.file.resume()

    def _add_patch(self, data: bytes) -> bool:
        if len(data) < 2 * PAGE or self._chain >= LONGEST_CHAIN or not self.expects_a_patch():
            return False
        patch = patches.between(self._data, data)
        if patch is None or not self._fits(patch, self._end - self._start):
            return False
        self._chain += 1
        self._wholes_in_a_row = 0
        self._write(layout.PATCH, patch)
        return True

    def _add_whole(self, data: bytes) -> bool:
        wasteful = self._area > SHRINK_ABOVE and self._area > 8 * _area_for(data)
        if wasteful or not self._fits(data, 0):
            return False
        self._start = self._end = PAGE + self._area if self._start == PAGE else PAGE
        self._chain = 0
        self._wholes_in_a_row += 1
        self._write(layout.WHOLE, data)
        return True

    def _fits(self, body: bytes, used: int) -> bool:
        return used + layout.RECORD_HEAD + len(body) <= self._area - PAGE  # A page for the seal.

    def _write(self, kind: bytes, body: bytes) -> None:
        self._number += 1
        length = layout.put_record(self.file.buffer, kind, self._number, body)
        self.file.write(self._end, length)
        self._end += length


def _is_directory(path: str | os.PathLike[str]) -> bool:
    try:
        return stat.S_ISDIR(os.stat(path).st_mode)
    except FileNotFoundError:  # Not os.path.isdir, which takes a disk error for no directory.
        return False


def _area_for(data: bytes) -> int:
    """Room for the state to grow by half, or for patches."""
    return layout.whole_pages(len(data) * 3 // 2) + 4 * PAGE
