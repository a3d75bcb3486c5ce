"""Stores only the position of each choice, on an object with no __dict__."""

from collections.abc import Collection, Mapping


class Preferences:
    __slots__ = ("_choices", "_chosen")

    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None:
        self._choices = {name: list(values) for name, values in allowed.items()}
        self._chosen: dict[str, int] = {}

    def set(self, name: str, value: str | bool) -> None:
        for index, choice in enumerate(self._choices.get(name, [])):
            if type(choice) is type(value) and choice == value:
                self._chosen[name] = index
                return
        raise ValueError(f"cannot set {name!r} to {value!r}")

    def get(self, name: str) -> str | bool | None:
        return self.snapshot().get(name)

    def snapshot(self) -> dict[str, str | bool]:
        return {name: self._choices[name][self._chosen[name]] for name in sorted(self._chosen)}
