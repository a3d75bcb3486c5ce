"""Never replaces a value."""

from memory_reference import reset as reference

CAUGHT_BY = "reads_back_what_was_set"


class SessionMemory(reference.SessionMemory):
    def set(self, name: str, value: str) -> None:
        super().set(name, self._values.get(name, value))
