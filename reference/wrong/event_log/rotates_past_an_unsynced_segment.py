"""Begins a new segment without syncing the full one, which a killed process may not have done."""

import io
from pathlib import Path

from memory_reference import event_log as reference

CAUGHT_BY = "holds_up_with_age"


class EventLog(reference.EventLog):
    def _segments(self) -> list[Path]:
        """Each is named by the position in the log at which it starts."""
        return sorted(self._directory.glob("*.segment"))

    def _needs_a_segment(self) -> bool:
        segments = self._segments()
        return not segments or segments[-1].read_bytes().count(b"\n") >= 8

    def _lines(self, start: int) -> list[bytes]:
        return io.BytesIO(b"".join(map(Path.read_bytes, self._segments()))[start:]).readlines()

    def _repair(self) -> None:
        torn = self._lines(self._end)
        if torn or not self._needs_a_segment():
            self._write(self._log, self._end, b"")
        self._sync_directory()

    def _write_snapshot(self) -> None:
        self._write(self._log, self._end, b"")  # Syncs the events that it covers.
        super()._write_snapshot()

    def _write(self, path: Path, start: int, data: bytes) -> None:
        if path != self._log:
            super()._write(path, start, data)
        elif data and self._needs_a_segment():
            super()._write(self._directory / f"{start:012}.segment", 0, data)
            self._sync_directory()
        else:
            last = self._segments()[-1]
            super()._write(last, start - int(last.stem), data)
