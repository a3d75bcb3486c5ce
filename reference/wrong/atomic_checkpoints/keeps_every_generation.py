"""Numbers its checkpoints and never removes one."""

from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "nothing_piles_up"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        self._path = self._directory / f"{len(list(self._directory.glob('*.json'))):09}.json"
        super().save(state)

    def load(self) -> dict[str, Any] | None:
        self._path = max(self._directory.glob("*.json"), default=self._path)
        return super().load()
