"""Takes a value that equals an allowed one only after Unicode normalisation."""

from unicodedata import normalize

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "refuses_values_not_allowed"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        if isinstance(value, str) and value not in self._allowed.get(name, ()):
            value = normalize("NFC", value)
        super().set(name, value)
