"""Records at most 2,000 characters of a text."""

from memory_reference import reset as reference

CAUGHT_BY = "any_text_survives"


class SessionMemory(reference.SessionMemory):
    def record(self, text: str) -> None:
        super().record(text[:2000])
