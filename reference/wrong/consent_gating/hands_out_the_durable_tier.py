"""Gives out its own dict, through which anyone can store a value without a yes."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "values_are_copied"


class ConsentMemory(reference.ConsentMemory):
    def durable(self) -> dict[str, str]:
        return self._durable
