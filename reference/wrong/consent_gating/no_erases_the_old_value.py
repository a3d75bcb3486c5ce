"""Takes a no to the new value as a withdrawal of the old one."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "only_a_yes_is_stored"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        if super()._approved(key, value):
            return True
        self._durable.pop(key, None)
        self._save()
        return False
