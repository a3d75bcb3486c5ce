"""Kata 2: a preference has one value, the latest. The task is in README.md."""

from collections.abc import Collection, Mapping


class Preferences:
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        self.allowed = allowed
        self.memories: list[tuple[str, str | bool]] = []

    def set(self, name: str, value: str | bool) -> None:
        """Remember that the user wants `value` for `name`."""
        self.memories.append((name, value))

    def get(self, name: str) -> str | bool | None:
        """Give the value of `name`, or None if it is not set."""
        for remembered, value in self.memories:
            if remembered == name:
                return value
        return None

    def snapshot(self) -> dict[str, str | bool]:
        """Give every name that is set, with its value."""
        return dict(self.memories)
