"""Offers remarks as if they were preferences."""

from memory_reference import consent_gating as reference
from memory_reference.consent_gating import Kind

CAUGHT_BY = "asks_once_about_each_preference"


class ConsentMemory(reference.ConsentMemory):
    def hear(self, key: str, value: str, kind: Kind) -> None:
        super().hear(key, value, "preference")
