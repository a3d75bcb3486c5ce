"""Keeps every accepted change, and replays them to answer. Old values need not be forgotten."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass


class Refused(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Change:
    name: str
    value: str | bool


class Preferences:
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        self.possible = {Change(name, value) for name in allowed for value in allowed[name]}
        self.changes: list[Change] = []

    def set(self, name: str, value: str | bool) -> None:
        if type(value) not in (str, bool) or Change(name, value) not in self.possible:
            raise Refused
        self.changes.append(Change(name, value))

    def get(self, name: str) -> str | bool | None:
        return next((c.value for c in reversed(self.changes) if c.name == name), None)

    def snapshot(self) -> dict[str, str | bool]:
        return {change.name: change.value for change in self.changes}
