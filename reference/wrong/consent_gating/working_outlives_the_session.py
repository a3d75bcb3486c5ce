"""Ends the session without ending its last turn."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "tiers_last_a_turn_and_a_session"


class ConsentMemory(reference.ConsentMemory):
    def end_session(self) -> None:
        working = self.working()
        super().end_session()
        self._working = working
