"""Queues each yes for the end of the session. A failed prompt leaves it there for the next."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_failed_prompt_stores_nothing"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._queue: dict[str, str] = {}

    def end_session(self) -> None:
        for key, (value, kind) in self._session.items():
            self._queue.pop(key, None)
            if kind == "preference" and self._approved(key, value):
                self._queue[key] = value
        self._durable |= self._queue
        self._save()
        self._working, self._session, self._queue = {}, {}, {}
