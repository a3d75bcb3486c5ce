"""After one yes, stores the rest of the session's preferences whatever the answers."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "only_a_yes_is_stored"


class ConsentMemory(reference.ConsentMemory):
    def end_session(self) -> None:
        self._agreed = False
        super().end_session()

    def _approved(self, key: str, value: str) -> bool:
        self._agreed |= super()._approved(key, value)
        return self._agreed
