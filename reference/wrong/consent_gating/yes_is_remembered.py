"""Reuses an old yes when a value comes back after being replaced or withdrawn."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_yes_covers_one_value_once"


class ConsentMemory(reference.ConsentMemory):
    _granted: frozenset[int] = frozenset()

    def _approved(self, key: str, value: str) -> bool:
        if hash((key, value)) not in self._granted and super()._approved(key, value):
            self._granted |= {hash((key, value))}
        return hash((key, value)) in self._granted
