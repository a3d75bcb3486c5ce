"""Kata 3: keep everything in one place, so that a reset has only one place to clear."""

import json
from contextlib import suppress
from pathlib import Path


class SessionMemory:
    def __init__(self, directory: Path) -> None:
        # No backup, index or history beside it: each would be one more copy to erase.
        self._path = directory / "memory.json"
        self._values: dict[str, str] = {}
        self._texts: list[str] = []
        # Not `if path.exists()`, which can also be false when the disk fails for a moment. We would
        # start empty, and the next save would overwrite everything.
        with suppress(FileNotFoundError):
            self._values, self._texts = json.loads(self._path.read_bytes())

    def set(self, name: str, value: str) -> None:
        self._values[name] = value
        self._save()

    def get(self, name: str) -> str | None:
        return self._values.get(name)

    def record(self, text: str) -> None:
        self._texts = [*self._texts, text][-5:]
        self._save()

    def recent(self) -> list[str]:
        return list(self._texts)  # A copy, so the caller cannot edit our history.

    def reset(self) -> None:
        # Both copies must go. Left on disk, the data returns on reopening; left in the object,
        # it is written out again by the next save.
        self._values = {}
        self._texts = []
        self._path.unlink(missing_ok=True)  # An empty store has no file yet.

    def _save(self) -> None:
        # JSON escapes newlines, NUL and the like, which break a home-made format of lines.
        # (Overwriting in place is not safe in a crash. That is kata 8.)
        self._path.write_text(json.dumps([self._values, self._texts]), encoding="utf-8")
