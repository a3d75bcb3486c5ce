"""Leaves a withdrawn key in the session, which then offers it again."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "withdraw_clears_every_tier"


class ConsentMemory(reference.ConsentMemory):
    def withdraw(self, key: str) -> None:
        self._durable.pop(key, None)
        self._save()
