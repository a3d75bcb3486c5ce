"""Keeps tiny content in the manifest, and does not release the file that such content replaces."""

from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "nothing_piles_up"


class Workspace(reference.Workspace):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._unreleased: dict[str, str] = {}

    def read(self, name: str) -> bytes:
        entry = self._files()[name]
        return super().read(name) if entry.endswith(".blob") else bytes.fromhex(entry)

    def _store(self, name: str, content: bytes) -> str:
        if len(content) > 16:
            return super()._store(name, content)
        if old := self._files().get(name):
            self._unreleased[old] = old
        return content.hex()

    def _sweep(self, files: dict[str, str]) -> None:
        super()._sweep(files | self._unreleased)
