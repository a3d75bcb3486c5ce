"""Returns from append while the text is still queued, so another process does not see it yet."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_see_each_others_writes"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._queued: list[str] = []

    def append(self, text: str) -> None:
        self._queued.append(text)

    def close(self) -> None:
        self.items()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with super()._locked():  # Every other call first saves what is queued.
            state = self._load()
            while self._queued:
                state["items"].append(self._queued.pop(0))
            self._path.write_text(json.dumps(state))
            yield
