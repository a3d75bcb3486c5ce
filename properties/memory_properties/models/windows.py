"""How many texts a history keeps, for kata 3's laws that hold whatever that number is."""

import sys
from contextlib import suppress
from typing import Any

from memory_properties.authoring import Machine, StepSkipped, StoreRaised

LARGEST = 520  # More than any script records, but for a long life.


def own_window(m: Machine[Any], recorded: int = 0) -> int:
    """Found by recording in a second store, until `recent` stops growing or passes `recorded`."""
    memo = m.example.context.memo
    window, seen = memo.get("window", (sys.maxsize, 0))
    if window == sys.maxsize and seen < max(LARGEST, recorded):
        seen = max(LARGEST, 4 * recorded)
        with m.example.unlogged():
            memo["window"] = (window := _measured(type(m)(m.example), seen)), seen
    return int(window)


def _measured(other: Machine[Any], most: int) -> int:
    with suppress(StepSkipped, StoreRaised, TypeError):
        for count in range(1, most + 1):
            other.store.record(f"t{count}")
            if count in (6, 30, 130, most) and (size := len(other.store.recent())) != count:
                return size if 0 < size < count else 5
        return sys.maxsize
    return 5  # What is wrong with such a store is for the laws to say.
