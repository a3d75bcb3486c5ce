"""Exercise p8: a right solution. Break it on purpose, and see whether `pytest` notices."""

import os
from pathlib import Path


class Checkpoint:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._path, self._draft = directory / "checkpoint", directory / "draft"

    def save(self, text: str) -> None:
        self._write(self._draft, text)
        os.replace(self._draft, self._path)
        self._sync_the_directory()

    def load(self) -> str | None:
        try:
            return self._path.read_bytes().decode()
        except FileNotFoundError:
            return None

    def _write(self, path: Path, text: str, mode: str = "wb") -> None:
        with path.open(mode) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())

    def _sync_the_directory(self) -> None:
        if os.name != "nt":  # Windows cannot open a directory.
            descriptor = os.open(self._directory, os.O_RDONLY)
            os.fsync(descriptor)
            os.close(descriptor)
