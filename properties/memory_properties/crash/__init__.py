"""Crash a function at every point, and check what each crash leaves. See docs/crash-model.md."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from memory_properties.crash.api import CrashFailure, CrashSummary, crash_test
    from memory_properties.crash.events import CannotRecord

__all__ = ["CannotRecord", "CrashFailure", "CrashSummary", "crash_test"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, because every `kata check` imports the shim and few need the rest.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from memory_properties.crash import api

    return getattr(api, name)
