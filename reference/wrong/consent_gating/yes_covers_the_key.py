"""Updates an approved key to any later value without asking."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_yes_covers_one_value_once"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        return key in self._durable or super()._approved(key, value)
