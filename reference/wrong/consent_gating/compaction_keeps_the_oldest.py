"""Compacts a log with eight replaced values on opening, and keeps each key's first value."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import consent_gating as reference

CAUGHT_BY = "behaves_like_the_model"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._log = directory / "approved.log"
        self._log.touch()
        records = [json.loads(line) for line in self._log.read_bytes().splitlines()]
        self._durable = dict(records)
        if len(records) - len(self._durable) >= 8:
            self._durable = dict(reversed(records))
            self._compact()

    def withdraw(self, key: str) -> None:
        super().withdraw(key)
        self._compact()

    def _approved(self, key: str, value: str) -> bool:
        if approved := super()._approved(key, value):
            with self._log.open("a", encoding="utf-8") as file:
                print(json.dumps([key, value]), file=file)
        return approved

    def _compact(self) -> None:
        lines = [json.dumps(record) + "\n" for record in self._durable.items()]
        self._log.write_text("".join(lines), encoding="utf-8")

    def _save(self) -> None:
        pass  # The log is the only copy.
