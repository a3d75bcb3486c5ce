"""Run two calls at once by every schedule, and check what they answer. See docs/races.md."""

from typing import TYPE_CHECKING, Any

from memory_properties.races.calls import OPEN, REOPEN, Op, Race, Turn, call
from memory_properties.races.notebook import notebook

if TYPE_CHECKING:
    from memory_properties.races.api import CannotCheck, RaceFailure, RaceSummary, race_test

__all__ = [
    "OPEN",
    "REOPEN",
    "CannotCheck",
    "Op",
    "Race",
    "RaceFailure",
    "RaceSummary",
    "Turn",
    "call",
    "notebook",
    "race_test",
]


def __getattr__(name: str) -> Any:
    # Loaded on demand, because most suites describe races and few checks run them.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from memory_properties.races import api

    return getattr(api, name)
