"""Keeps the working tier through the end of a turn."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "tiers_last_a_turn_and_a_session"


class ConsentMemory(reference.ConsentMemory):
    def end_turn(self) -> None:
        pass
