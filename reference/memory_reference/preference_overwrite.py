"""Kata 2: one slot for each name, which takes only the values listed for it."""

from collections.abc import Collection, Mapping


class Preferences:
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        # dict(allowed) would still share the inner collections with the caller.
        self._allowed = {name: tuple(values) for name, values in allowed.items()}
        self._values: dict[str, str | bool] = {}

    def set(self, name: str, value: str | bool) -> None:
        # Check first, store last: a refusal then has nothing to undo. The messages leave out what
        # was refused, since errors end up in logs.
        if name not in self._allowed:
            raise ValueError("not the name of a preference")
        # `in` alone compares with ==, and 1 == True.
        if not isinstance(value, str | bool) or value not in self._allowed[name]:
            raise ValueError(f"{name!r} must be one of {self._allowed[name]}")
        # One slot, so a change of mind leaves no older answer to compete with the new one.
        self._values[name] = value

    def get(self, name: str) -> str | bool | None:
        # No `or None` here: False and "" are answers.
        return self._values.get(name)

    def snapshot(self) -> dict[str, str | bool]:
        # A copy. Through our own dict, a caller could store anything without being checked.
        return dict(self._values)
