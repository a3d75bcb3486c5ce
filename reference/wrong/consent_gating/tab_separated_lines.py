"""Saves a key and a value on each line, as if neither could hold a tab or a line break."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import consent_gating as reference

CAUGHT_BY = "any_text_survives"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._path = directory / "durable.tsv"
        if self._path.exists():
            for line in self._path.read_text(encoding="utf-8").splitlines():
                key, _, value = line.partition("\t")
                self._durable[key] = value

    def _save(self) -> None:
        lines = [f"{key}\t{value}\n" for key, value in self._durable.items()]
        self._path.write_text("".join(lines), encoding="utf-8")
