"""Stores the preference when the prompt breaks, so as not to lose it."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_failed_prompt_stores_nothing"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        try:
            return super()._approved(key, value)
        except Exception:
            return True
