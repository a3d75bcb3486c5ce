"""Asks at the end of each turn too."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "asks_once_about_each_preference"


class ConsentMemory(reference.ConsentMemory):
    def end_turn(self) -> None:
        for key, value in self._working.items():
            if self._session[key][1] == "preference":
                self._approved(key, value)
        super().end_turn()
