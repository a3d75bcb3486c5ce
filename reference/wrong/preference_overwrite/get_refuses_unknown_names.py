"""Raises when asked to read an unknown name, where the answer is None."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_unknown_names"


class Preferences(reference.Preferences):
    def get(self, name: str) -> str | bool | None:
        if name not in self._allowed:
            raise ValueError("not the name of a preference")
        return super().get(name)
