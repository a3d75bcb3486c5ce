"""Keeps a long value in a file of its own, and reads it in text mode, which changes line ends."""

import hashlib
from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "any_text_survives"


class SessionMemory(reference.SessionMemory):
    def _blob(self, name: str) -> Path:
        return self._path.with_name(f"{hashlib.sha256(name.encode()).hexdigest()}.blob")

    def set(self, name: str, value: str) -> None:
        if len(value) > 4096:
            self._blob(name).write_bytes(value.encode())
        else:
            self._blob(name).unlink(missing_ok=True)
            super().set(name, value)

    def get(self, name: str) -> str | None:
        blob = self._blob(name)
        return blob.read_text(encoding="utf-8") if blob.exists() else super().get(name)

    def reset(self) -> None:
        super().reset()
        for blob in list(self._path.parent.glob("*.blob")):
            blob.unlink()
