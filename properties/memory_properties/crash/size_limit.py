"""A disk that is full for a moment, made from the process's limit on the size of a file.

The kernel itself then cuts the next write short or refuses it, whichever kind of file object
makes it.
"""

import signal
import sys
from contextlib import suppress

if sys.platform != "win32":
    import resource


class SizeLimit:
    def __init__(self) -> None:
        self._usual: tuple[int, int] | None = None

    @property
    def available(self) -> bool:
        # Python ignores the signal that goes with the limit, unless a program has changed that.
        return sys.platform != "win32" and signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN

    def lower(self, size: int) -> None:
        if sys.platform != "win32":
            self._usual = resource.getrlimit(resource.RLIMIT_FSIZE)
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_FSIZE, (size, self._usual[1]))

    def lift(self) -> None:
        if sys.platform != "win32" and self._usual:
            resource.setrlimit(resource.RLIMIT_FSIZE, self._usual)
            self._usual = None
