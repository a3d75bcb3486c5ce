"""In a team's own process: signs of life from a slow check, and an end to a call that hangs."""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from time import monotonic  # By this name, it is out of reach of a law that stops the clock.
from types import FrameType

from memory_properties._base.calls import Call
from memory_properties._base.ownership import module_of
from memory_properties._engine.context import Context
from memory_properties._engine.listener import Listener
from memory_properties._isolation.threads import works_for_a_store

PROGRESS_SECONDS = 5.0
TICK_SECONDS = 0.25
STANDARD_ERROR = 2


class OutOfTime(BaseException):
    """Raised in the store's code. It is no `Exception`, so that a retry loop lets it through."""


@contextmanager
def watching(
    context: Context, title: str, limit: float | None = None, output: int = STANDARD_ERROR
) -> Iterator[None]:
    """`limit` is for calls if the options set none. `output` is a file descriptor."""
    watchdog = context.listener = _Watchdog(title, limit, output)
    with ExitStack() as undo:
        # Only a signal gets Python out of a blocking call, and only on the main thread.
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            # This one is ignored by default, and test runners have other plans for SIGALRM.
            usual = signal.signal(signal.SIGURG, watchdog.interrupt)
            undo.callback(signal.signal, signal.SIGURG, usual or signal.SIG_DFL)
            watchdog.ring = partial(signal.pthread_kill, threading.get_ident(), signal.SIGURG)
        thread = threading.Thread(target=watchdog.watch, name="memory-watchdog", daemon=True)
        thread.start()
        undo.callback(thread.join)
        undo.callback(watchdog.is_over.set)
        yield


class _Watchdog(Listener):
    def __init__(self, title: str, limit: float | None, output: int) -> None:
        self._title, self._usual_limit, self._output = title, limit, output
        self.is_over = threading.Event()
        self.ring: Callable[[], None] = lambda: None
        self._law = self._method = ""
        self._calls, self._seconds_in_calls = 0, 0.0
        #: When the running call began, and how long it may take.
        self._call: tuple[float, float | None] | None = None

    def law_started(self, name: str) -> None:
        self._law = name

    def logged(self, line: Call | str) -> None:
        if isinstance(line, Call):  # Not its arguments: a law may be listening for them to leak.
            self._method = line.entry or line.method

    def call_started(self, limit: float | None = None) -> None:
        self._call = monotonic(), limit or self._usual_limit

    def call_ended(self) -> None:
        self._calls += 1
        self._seconds_in_calls += self._seconds_in_this_call()
        self._call = None

    def watch(self) -> None:
        start = shown = monotonic()
        while not self.is_over.wait(TICK_SECONDS):
            if self._passed_limit():
                self.ring()
            if monotonic() - shown >= PROGRESS_SECONDS:
                line = "\n" * (shown == start) + self._progress((shown := monotonic()) - start)
                with suppress(OSError):
                    os.write(self._output, line.encode(errors="replace"))

    def interrupt(self, number: int, frame: FrameType | None) -> None:
        if (limit := self._passed_limit()) and works_for_a_store() and not _debugging(frame):
            self.call_ended()
            self.call_started(limit)  # Its `finally` blocks get as long again.
            raise OutOfTime(f"did not return within {limit:g} seconds")

    def _seconds_in_this_call(self) -> float:
        return monotonic() - call[0] if (call := self._call) else 0

    def _passed_limit(self) -> float | None:
        start, limit = self._call or (0, None)
        return limit if limit and monotonic() - start > limit else None

    def _progress(self, seconds: float) -> str:
        waiting = self._seconds_in_this_call()
        share = (self._seconds_in_calls + waiting) / seconds
        line = f"{self._title} {self._law}: {seconds:.0f} s, {self._calls:,} calls"
        line += f", {share:.0%} of the time in the store"
        return line + f", {waiting:.0f} s in this {self._method}()" * (waiting > 1) + "\n"


def _debugging(frame: FrameType | None) -> bool:
    modules = (module_of(each) for each, _ in traceback.walk_stack(frame))
    return any(module == "bdb" or "pydevd" in module for module in modules)
