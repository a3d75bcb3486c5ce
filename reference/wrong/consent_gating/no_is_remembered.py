"""Never asks again about a value that was once declined."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "asks_once_about_each_preference"


class ConsentMemory(reference.ConsentMemory):
    _declined: frozenset[int] = frozenset()

    def _approved(self, key: str, value: str) -> bool:
        if hash((key, value)) not in self._declined and not super()._approved(key, value):
            self._declined |= {hash((key, value))}
        return hash((key, value)) not in self._declined
