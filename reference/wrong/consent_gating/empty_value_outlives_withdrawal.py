"""Saves a withdrawal only if the value it took out is truthy, so an empty one comes back."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "withdraw_clears_every_tier"


class ConsentMemory(reference.ConsentMemory):
    def withdraw(self, key: str) -> None:
        self._working.pop(key, None)
        self._session.pop(key, None)
        if self._durable.pop(key, None):
            self._save()
