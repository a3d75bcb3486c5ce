"""Raises when asked to withdraw a key that it does not have."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "withdraw_clears_every_tier"


class ConsentMemory(reference.ConsentMemory):
    def withdraw(self, key: str) -> None:
        if key not in self._session and key not in self._durable:
            raise KeyError(key)
        super().withdraw(key)
