"""A system clock that ticks rarely, as real ones do at a finer scale, so that timestamps tie."""

import datetime
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

TICK = 0.25
_CLOCKS = ("time", "monotonic", "perf_counter")
_real_datetime = datetime.datetime


class _LikeDatetime(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, _real_datetime)


class _Datetime(datetime.datetime, metaclass=_LikeDatetime):
    """The real class reads the clock in C, past any patch."""

    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return _real_datetime.fromtimestamp(time.time(), tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now(datetime.UTC).replace(tzinfo=None)


@contextmanager
def coarse_clock() -> Iterator[None]:
    """Open the store inside this block. The clock still moves, so timeouts and waits end."""
    active = True

    def coarse(read: Callable[[], Any], tick: float) -> Callable[[], Any]:
        start = read()

        def now() -> Any:
            # Code that was imported inside the block keeps this function, and needs the real time.
            # So does an event loop, or its shortest sleep would last a whole tick.
            if not active or sys._getframe(1).f_globals.get("__name__") == "asyncio.base_events":
                return read()
            return start + (read() - start) // tick * tick

        return now

    ticks = dict.fromkeys(_CLOCKS, TICK) | {f"{name}_ns": int(TICK * 1e9) for name in _CLOCKS}
    real = {name: getattr(time, name) for name in ticks}
    vars(time).update({name: coarse(real[name], tick) for name, tick in ticks.items()})
    usual_datetime, vars(datetime)["datetime"] = datetime.datetime, _Datetime
    try:
        yield
    finally:
        active = False
        vars(time).update(real)
        vars(datetime)["datetime"] = usual_datetime
