"""Leaves the current turn out of the session tier."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "tiers_last_a_turn_and_a_session"


class ConsentMemory(reference.ConsentMemory):
    def session(self) -> dict[str, str]:
        return {key: value for key, value in super().session().items() if key not in self._working}
