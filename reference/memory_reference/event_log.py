"""Kata 11: a log of checksummed lines, and a snapshot that says how far into the log it reaches.

The log is the truth. The snapshot only saves time, and can always be rebuilt.
"""

import copy
import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

State = dict[str, Any]
Event = dict[str, Any]
Apply = Callable[[State, Event], State]


class EventLog:
    def __init__(self, directory: Path, apply: Apply, snapshot_every: int) -> None:
        self._directory = directory
        self._log = directory / "events.log"
        self._snapshot = directory / "snapshot"
        self._apply = apply
        self._snapshot_every = snapshot_every
        # The state is the fold of the log's first `_end` bytes. A position is exact where a
        # timestamp can tie, and lets us seek past the history instead of reading it.
        self._end, self._state = self._read_snapshot()
        self._since_snapshot = 0
        self._replay()
        self._repair()
        self._snapshot_if_due()  # A crash may have come between an event and its snapshot.

    def append(self, event: Event) -> None:
        # Applied before it is logged, or an event that raises would break every later replay.
        # Copied, because `apply` may put parts of the event into the state.
        state = self._apply(self._state, copy.deepcopy(event))
        line = self._encode(event)
        self._write(self._log, self._end, line)
        self._advance(state, line)
        self._snapshot_if_due()  # Only now: a snapshot must never be ahead of the durable log.

    def state(self) -> State:
        return copy.deepcopy(self._state)

    def events(self) -> list[Event]:
        return [self._decode(line) for line in self._lines(0)]

    def _replay(self) -> None:
        lines = self._lines(self._end)
        for number, line in enumerate(lines, start=1):
            try:
                event = self._decode(line)
            except ValueError:
                # Each line is synced before the next is begun, so a crash can tear only the last.
                # A bad line anywhere else is damage, and cutting there would lose good events.
                if number < len(lines):
                    raise
            else:
                self._advance(self._apply(self._state, event), line)

    def _repair(self) -> None:
        # Cut off a torn tail, or the next event would be glued to it. This also syncs what a killed
        # process left unsynced, before a snapshot or another line comes to depend on it.
        self._write(self._log, self._end, b"")
        self._sync_directory()

    def _advance(self, state: State, line: bytes) -> None:
        self._state = state
        self._end += len(line)
        self._since_snapshot += 1

    def _snapshot_if_due(self) -> None:
        if self._since_snapshot >= self._snapshot_every:
            self._write_snapshot()
            self._since_snapshot = 0

    def _write_snapshot(self) -> None:
        draft = self._directory / "snapshot.tmp"
        self._write(draft, 0, self._encode({"end": self._end, "state": self._state}))
        # No directory sync: if the rename is lost, the older snapshot is still a true one.
        os.replace(draft, self._snapshot)

    def _read_snapshot(self) -> tuple[int, State]:
        try:
            snapshot = self._decode(self._snapshot.read_bytes())
        except (FileNotFoundError, ValueError):
            return 0, {}
        return snapshot["end"], snapshot["state"]

    def _encode(self, record: dict[str, Any]) -> bytes:
        # A changed letter is still valid JSON, so parsing cannot find damage. A checksum can.
        body = json.dumps(record).encode() + b"\n"
        return b"%08x " % zlib.crc32(body) + body

    def _decode(self, line: bytes) -> dict[str, Any]:
        checksum, _, body = line.partition(b" ")
        if checksum != b"%08x" % zlib.crc32(body):
            raise ValueError("the event log is damaged")
        record: dict[str, Any] = json.loads(body)
        return record

    def _lines(self, start: int) -> list[bytes]:
        try:
            # Bytes, because a tear can split a character, and str.splitlines also splits at U+2028.
            with self._log.open("rb") as file:
                file.seek(start)
                return file.readlines()
        except FileNotFoundError:
            # Not exists(), which can take a disk error for no file: `_repair` would cut the log.
            return []

    def _write(self, path: Path, start: int, data: bytes) -> None:
        """Durably replace all that follows the file's first `start` bytes with `data`."""
        with path.open("ab") as file:
            if file.tell() > start:
                file.truncate(start)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def _sync_directory(self) -> None:
        if os.name == "nt":
            return  # os.open cannot open a directory on Windows.
        descriptor = os.open(self._directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
