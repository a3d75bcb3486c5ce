"""Stores first and takes it back after a no, which never comes if the prompt raises."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_failed_prompt_stores_nothing"


class ConsentMemory(reference.ConsentMemory):
    def _approved(self, key: str, value: str) -> bool:
        before = self.durable()
        self._durable[key] = value
        approved = super()._approved(key, value)
        self._durable = before
        return approved
