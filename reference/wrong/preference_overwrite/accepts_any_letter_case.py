"""Takes "SHORT" for "short"."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_values_not_allowed"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        choices = self._allowed.get(name, ())
        if isinstance(value, str) and value not in choices:
            value = value.lower()
        super().set(name, value)
