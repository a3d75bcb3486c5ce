"""Right solutions that are built differently."""

import os

from .kata import Checkpoint


class NumberedFiles(Checkpoint):
    def save(self, text: str) -> None:
        self._write(self._draft, text)
        os.replace(self._draft, self._directory / f"{self._latest() + 1}.txt")
        self._sync_the_directory()

    def load(self) -> str | None:
        self._path = self._directory / f"{self._latest()}.txt"
        return super().load()

    def _latest(self) -> int:
        return max((int(path.stem) for path in self._directory.glob("*.txt")), default=0)
