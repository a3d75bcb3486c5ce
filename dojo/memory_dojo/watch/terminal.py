"""The screen and the keyboard, taken over for a while and given back as they were."""

import os
import re
import signal
import sys
import time
from contextlib import suppress
from typing import Self

from rich.text import Text

from memory_dojo.display import console

if sys.platform == "win32":
    import msvcrt
else:
    import select
    import termios
    import tty

# The alternate screen, and a hidden cursor.
TAKE_OVER, GIVE_BACK = "\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"
ONE_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|[\x00\xe0].|.", re.DOTALL)
KEY_NAMES = {
    code: name
    for name, codes in {
        "up": ("\x1b[A", "\x1bOA", "\xe0H", "k"),
        "down": ("\x1b[B", "\x1bOB", "\xe0P", "j"),
        "page up": ("\x1b[5~", "\xe0I", "b"),
        "page down": ("\x1b[6~", "\xe0Q", " "),
        "enter": ("\r", "\n"),
        "escape": ("\x1b",),
        "q": ("\x04",),
    }.items()
    for code in codes
}


class Terminal:
    def __init__(self) -> None:
        #: One that cannot move its cursor gets each screen printed below the last.
        self.is_dumb = console().is_dumb_terminal or console().legacy_windows
        #: Whether what was drawn has been lost, to Ctrl-Z.
        self.is_blank = True
        self._drawn = ""

    def __enter__(self) -> Self:
        if sys.platform != "win32":
            self._mode = termios.tcgetattr(sys.stdin)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            self._on_stop = signal.signal(signal.SIGTSTP, self._suspend)
        self._write("" if self.is_dumb else TAKE_OVER)
        self.is_blank, self._drawn = True, ""
        return self

    def __exit__(self, *error: object) -> None:
        self._write("" if self.is_dumb else GIVE_BACK)
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, self._on_stop)
            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, self._mode)

    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        with suppress(OSError):
            width, height = os.get_terminal_size(sys.stdout.fileno())
            return width or 80, height or 24
        return 80, 24

    def keys(self, wait: float) -> list[str]:
        """The keys pressed, waiting up to `wait` seconds for one. A closed terminal says "q"."""
        try:
            typed = _read(wait)
        except (OSError, EOFError):
            return ["q"]
        return [KEY_NAMES.get(key, key.lower()) for key in ONE_KEY.findall(typed)]

    def draw(self, rows: list[Text]) -> None:
        with console().capture() as capture:
            for row in rows:
                console().print(row)
        frame = capture.get()
        if self.is_dumb:
            frame = f"\n{frame.rstrip()}\n"
        else:
            # Each row is erased before it is written: afterwards, a full row would lose its end.
            lines = frame.split("\n")[:-1]
            frame = "\x1b[H" + "\r\n".join(f"\x1b[K{line}" for line in lines)
            frame += "\r\n\x1b[J" if len(lines) < self.size()[1] else ""
        if frame != self._drawn:
            self._write(frame)
        self.is_blank, self._drawn = False, frame

    def _suspend(self, number: int, frame: object) -> None:
        self.__exit__()
        signal.raise_signal(number)  # Now with its usual effect. This returns after `fg`.
        self.__enter__()

    def _write(self, content: str) -> None:
        with suppress(OSError):  # The terminal may have been closed.
            if sys.platform == "win32":
                return print(content, end="", flush=True)
            # Not through the buffer of sys.stdout, which a signal handler may find in use.
            data = content.encode(sys.stdout.encoding, "replace")
            while data:
                data = data[os.write(sys.stdout.fileno(), data) :]


def _read(wait: float) -> str:
    if sys.platform == "win32":
        time.sleep(wait)
        typed = ""
        while msvcrt.kbhit():
            typed += msvcrt.getwch()
        return typed
    if not select.select([sys.stdin], [], [], wait)[0]:
        return ""
    if not (data := os.read(sys.stdin.fileno(), 1024)):
        raise EOFError
    return data.decode("ascii", "ignore")
