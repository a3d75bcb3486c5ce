"""How many texts a history keeps, for kata 3's laws that hold whatever that number is."""

import sys
from contextlib import suppress
from typing import Any

from memory_properties.authoring import Machine, StepSkipped, StoreRaised

LARGEST = 520  # More than any script records.


def own_window(m: Machine[Any]) -> int:
    """Found once for a run, by recording in a second store until `recent` stops growing."""
    memo = m.example.context.memo
    if "window" not in memo:
        with m.example.unlogged():
            memo["window"] = _measured(type(m)(m.example))
    return int(memo["window"])


def _measured(other: Machine[Any]) -> int:
    with suppress(StepSkipped, StoreRaised, TypeError):
        for count in range(1, LARGEST + 1):
            other.store.record(f"t{count}")
            if count in (6, 30, 130, LARGEST) and (size := len(other.store.recent())) != count:
                return size if 0 < size < count else 5
        return sys.maxsize
    return 5  # What is wrong with such a store is for the laws to say.
