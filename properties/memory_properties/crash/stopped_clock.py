"""Makes several calls happen at one instant, as they do wherever the clock is coarse."""

import datetime
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

READINGS = 300  # Then the clock moves on, since a store may rightly wait for it to.


@contextmanager
def stopped_clock(*, datetimes_too: bool) -> Iterator[None]:
    """Whatever holds on to a replaced function tells the real time again after the block."""
    real, left = time.time_ns, READINGS
    instant = real()

    def time_ns() -> int:
        nonlocal left
        left -= 1
        return instant if left > 0 else real()

    class Stopped(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return cls.fromtimestamp(time_ns() / 1e9, tz)

        @classmethod
        def utcnow(cls) -> Any:
            return cls.now(datetime.UTC).replace(tzinfo=None)

    patches: list[tuple[object, str, Callable[..., object]]]
    patches = [(time, "time_ns", time_ns), (time, "time", lambda: time_ns() / 1e9)]
    patches += [(datetime, "datetime", Stopped)] * datetimes_too
    usual = [(module, name, getattr(module, name)) for module, name, _ in patches]
    try:
        for module, name, replacement in patches:
            setattr(module, name, replacement)
        yield
    finally:
        left = 0
        for module, name, original in usual:
            setattr(module, name, original)
