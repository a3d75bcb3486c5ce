"""Gives out the dict that holds the working tier."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "values_are_copied"


class ConsentMemory(reference.ConsentMemory):
    def working(self) -> dict[str, str]:
        return self._working
