"""Values that are not Json, and what a store that takes one may fairly give back."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any


@dataclass(frozen=True)
class Point:
    x: int
    y: int


#: Each with the Json that serialisers are known to make of it, where that loses only its type.
_AS_JSON: list[tuple[Any, list[Any]]] = [
    (b"bytes", []),
    ({1}, [[1]]),
    ((1, 2), [[1, 2]]),
    ({1: "a"}, [{"1": "a"}]),
    (date(2030, 1, 2), ["2030-01-02"]),
    (Point(1, 2), [asdict(Point(1, 2))]),
]
RICH_VALUES = [value for value, _ in _AS_JSON]


def forms_of(value: object) -> list[Any]:
    return next([it, *forms] for it, forms in _AS_JSON if it == value)
