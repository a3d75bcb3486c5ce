"""Saves after the last question, so if one fails, an earlier yes is shown and then lost."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "a_failed_prompt_stores_nothing"


class ConsentMemory(reference.ConsentMemory):
    def end_session(self) -> None:
        for key, (value, kind) in self._session.items():
            if kind == "preference" and self._approved(key, value):
                self._durable[key] = value
        self._save()
        self._working, self._session = {}, {}
