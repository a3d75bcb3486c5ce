"""Leaving on Ctrl-C and its like, without leaving a worker or a sandbox behind."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDINGS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
    if hasattr(signal, name)
]


def exit_on_signals() -> None:
    """End by an exception, so that every `with` block tidies up."""
    for number in _heeded():
        signal.signal(number, lambda number, frame: _leave(number))


@contextmanager
def signals_held() -> Iterator[Callable[[], None]]:
    """Act on those signals only when the function given is called, and at the block's end.

    An exception at any other moment could cut short the tidying itself.
    """
    received: list[int] = []

    def leave_if_asked() -> None:
        if received:
            _leave(received[0])

    before = {n: signal.signal(n, lambda number, frame: received.append(number)) for n in _heeded()}
    try:
        yield leave_if_asked
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        leave_if_asked()


def _heeded() -> list[int]:
    return [number for number in ENDINGS if signal.getsignal(number) != signal.SIG_IGN]


def _leave(number: int) -> None:
    for each in ENDINGS:
        signal.signal(each, signal.SIG_IGN)  # People press Ctrl-C twice.
    raise SystemExit(128 + number)
