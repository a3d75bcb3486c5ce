"""Withdraws in memory only, so the value is back after reopening."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "withdraw_clears_every_tier"


class ConsentMemory(reference.ConsentMemory):
    def withdraw(self, key: str) -> None:
        for tier in (self._working, self._session, self._durable):
            tier.pop(key, None)
