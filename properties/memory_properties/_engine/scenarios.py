"""Generated scripts that are too long for Hypothesis to draw call by call, and their shrinking."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, Self, TypeVar

from memory_properties._base.profiles import Profile

T = TypeVar("T")


class Scenario(Protocol):
    def run(self, machine: Any) -> None:
        """Take the steps, on a new machine."""

    def shrink(self, fails: Callable[[Self], bool]) -> None:
        """Offer `fails` simpler scenarios. It keeps the shortest counterexample that it sees."""


#: Gives the scenarios for a profile and a seed. Each is run before the next is asked for.
Scenarios = Callable[[Profile, int], Iterable[Scenario]]


def essential(items: list[T], fails: Callable[[list[T]], bool]) -> list[T]:
    """What is left of `items` once every half, quarter and so on that is not needed has gone."""
    size = len(items)
    while size:
        start = 0
        while start < len(items):
            if fails(fewer := items[:start] + items[start + size :]):
                items = fewer
            else:
                start += size
        size = min(size // 2, len(items))
    return items
