"""Keeps its last error for diagnostics, and the refused sentence inside it."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "holds_no_refused_text"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        try:
            super().set(name, value)
        except ValueError:
            self._last_error = ValueError(f"refused: {value}")
            raise
