"""Stores at most 10,000 characters of an approved value."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "any_text_survives"


class ConsentMemory(reference.ConsentMemory):
    def _save(self) -> None:
        self._durable = {key: value[:10_000] for key, value in self._durable.items()}
        super()._save()
