"""Does not ask about a value that differs from the durable one only in letter case."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_yes_covers_one_value_once"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        known = key in self._durable and self._durable[key].casefold() == value.casefold()
        return not known and super()._approved(key, value)
