"""Setting one name drops all the others."""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "other_names_are_untouched"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        super().set(name, value)
        self._values = {name: value}
