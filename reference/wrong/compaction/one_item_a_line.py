"""Saves one item a line, so a text with a line break comes back as two."""

from pathlib import Path

from memory_reference import compaction as reference

CAUGHT_BY = "any_text_survives"


class History(reference.History):
    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.txt"
        self._path.touch()
        self._items = self._path.read_bytes().decode().split("\n")[:-1]
        self._era = 0

    def _save(self, items: list[str]) -> None:
        self._path.write_bytes("".join(f"{text}\n" for text in items).encode())
        self._items = items
