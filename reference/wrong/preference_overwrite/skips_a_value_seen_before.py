"""Ignores a value that it has seen before, so the user can never change back.

Reported in imtms/tagent-core#78.
"""

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "the_last_value_wins"


class Preferences(reference.Preferences):
    _seen: frozenset[tuple[str, str]] = frozenset()

    def set(self, name: str, value: str | bool) -> None:
        if (name, repr(value)) not in self._seen:
            super().set(name, value)
            self._seen |= {(name, repr(value))}
