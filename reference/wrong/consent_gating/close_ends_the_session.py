"""Asks about the open session when it is closed."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "reopening_keeps_only_the_durable_tier"


class ConsentMemory(reference.ConsentMemory):
    def close(self) -> None:
        self.end_session()
