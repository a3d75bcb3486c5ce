"""Keeps what this instance has attached as pending, and writes it again with every save."""

from pathlib import Path

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "checkpoints_stay_small"


class Workspace(reference.Workspace):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._pending: dict[str, bytes | None] = {}

    def save(self, state: State, attach: Attachments | None = None) -> None:
        self._pending.update(attach or {})
        super().save(state, self._pending)

    def _store(self, name: str, content: bytes) -> str:
        self._replace(self._directory / self._file_name(name, content), content)
        return self._file_name(name, content)
