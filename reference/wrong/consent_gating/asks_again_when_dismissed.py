"""Repeats a prompt that the user dismissed."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "only_a_yes_is_stored"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        answer = self._ask(key, value)
        return super()._approved(key, value) if answer is None else answer
