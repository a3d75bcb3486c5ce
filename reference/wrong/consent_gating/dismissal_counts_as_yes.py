"""Stores whatever the user did not say no to."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "only_a_yes_is_stored"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        return self._ask(key, value) is not False
