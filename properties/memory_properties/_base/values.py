"""Comparing, copying and mutating the values that pass in and out of a store."""

from collections import deque
from typing import Any, TypeAlias

Json: TypeAlias = bool | int | float | str | list["Json"] | dict[str, "Json"] | None

MUTATED = "scribbled"


def same(got: object, expected: object) -> bool:
    """Equal as Json: unlike with `==`, `True`, `1` and `1.0` all differ."""
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(same(got[key], value) for key, value in expected.items())
        )
    if isinstance(expected, list):
        return isinstance(got, list) and len(got) == len(expected) and all(map(same, got, expected))
    if isinstance(got, bool) != isinstance(expected, bool):
        return False
    return got is expected or (isinstance(got, type(expected)) and got == expected)


class any_of(tuple[Any, ...]):
    """For a claim that allows several answers: `answer in any_of(these)` compares with `same`."""

    def __contains__(self, answer: object) -> bool:
        return any(same(answer, allowed) for allowed in self)


def in_order(answer: object) -> object:
    """A list, sorted, where the contract allows any order. Anything else is left to fail."""
    return sorted(answer, key=str) if isinstance(answer, list) else answer


def copied(value: Any) -> Any:
    """A deep copy of the containers. Callbacks and other objects stay themselves."""
    if isinstance(value, dict):
        return {key: copied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [copied(item) for item in value]
    return value.copy() if isinstance(value, set | deque) else value


def mutate(value: object) -> bool:
    """Change every container in `value`, as a careless caller might. False if it has none."""
    if isinstance(value, dict):
        for item in value.values():
            mutate(item)
        value.clear()
        value[MUTATED] = MUTATED
    elif isinstance(value, list):
        for item in value:
            mutate(item)
        value[:] = [MUTATED]
    elif isinstance(value, set):
        value.clear()
        value.add(MUTATED)
    elif isinstance(value, deque):
        value.clear()
        value.append(MUTATED)
    return isinstance(value, dict | list | set | deque)
