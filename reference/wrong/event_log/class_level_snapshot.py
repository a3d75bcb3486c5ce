"""Keeps the latest snapshot on the class, where a log on another directory finds it."""

from typing import ClassVar

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "instances_share_nothing"


class EventLog(reference.EventLog):
    _latest: ClassVar[list[tuple[int, State]]] = []

    def _advance(self, state: State, line: bytes) -> None:
        super()._advance(state, line)
        self._latest[:] = [(self._end, state)]

    def _read_snapshot(self) -> tuple[int, State]:
        return self._latest[0] if self._latest else super()._read_snapshot()
