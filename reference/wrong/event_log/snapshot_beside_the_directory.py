"""Keeps a spare copy of its snapshot next to its directory instead of inside it."""

import shutil

from memory_reference import event_log as reference

CAUGHT_BY = "stays_inside_its_directory"


class EventLog(reference.EventLog):
    def _write_snapshot(self) -> None:
        super()._write_snapshot()
        shutil.copyfile(self._snapshot, self._directory.with_suffix(".snapshot"))
