"""Makes several calls happen at one instant, as they do wherever the clock is coarse."""

import datetime
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from memory_properties._base.ownership import module_of
from memory_properties._engine.example import current_example
from memory_properties._engine.subject import SourceFile
from memory_properties._isolation.hooks import patched
from memory_properties._isolation.threads import works_for_a_store

READINGS = 300  # Then a clock moves on, since a store may rightly wait for it to.
CLOCKS = [name + unit for name in ("time", "monotonic", "perf_counter") for unit in ("", "_ns")]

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
def stopped_clock() -> Iterator[None]:
    """Open the store inside this block. Whatever it keeps tells the real time again afterwards."""
    real = {name: getattr(time, name) for name in CLOCKS}
    left = dict.fromkeys(CLOCKS, READINGS)

    def stopped(name: str) -> Callable[[], Any]:
        instant = real[name]()

        def read() -> Any:
            if module_of(sys._getframe(1)) == "asyncio.base_events":
                return real[name]()  # An event loop needs the time to wake its sleepers.
            if not works_for_a_store():
                return real[name]()
            left[name] -= 1
            return instant if left[name] > 0 else real[name]()

        return read

    # In a team's process the class stays as it is.
    clock_class = (
        _Datetime
        if isinstance(current_example().context.subject, SourceFile)
        else datetime.datetime
    )
    try:
        with (
            patched(time, **{name: stopped(name) for name in CLOCKS}),
            patched(datetime, datetime=clock_class),
        ):
            yield
    finally:
        left.update(dict.fromkeys(CLOCKS, 0))
