"""Takes names that differ only in letter case for the same preference."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "other_names_are_untouched"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        super().set(name, value)
        for other in list(self._values):
            if other != name and other.lower() == name.lower():
                del self._values[other]
