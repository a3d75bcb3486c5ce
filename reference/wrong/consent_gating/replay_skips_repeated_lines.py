"""Replays each distinct line of its log once, so approving A, B and A again reopens as B."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_yes_covers_one_value_once"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._log = directory / "approved.log"
        self._log.touch()
        for line in dict.fromkeys(self._log.read_bytes().splitlines()):
            self._durable.update(json.loads(line))
        self._logged = dict(self._durable)

    def withdraw(self, key: str) -> None:
        self._log.write_bytes(b"")  # All that remains is logged afresh.
        self._logged = {}
        super().withdraw(key)

    def _save(self) -> None:
        with self._log.open("a", encoding="utf-8") as file:
            for key, value in self._durable.items():
                if self._logged.get(key) != value:
                    file.write(json.dumps({key: value}) + "\n")
        self._logged = dict(self._durable)
