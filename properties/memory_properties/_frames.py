"""Tracebacks that show the solution's own lines and nobody else's."""

import linecache
import os
import sysconfig
import traceback
from collections.abc import Iterable
from types import FrameType

from memory_properties._show import printable

#: Files that count as the solution wherever they lie, even among installed packages.
solution_files: set[str] = set()

_HERE = os.path.dirname(__file__)
_NOT_THE_SOLUTION = (
    "<",
    _HERE + os.sep,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib", "scripts")),
)


def is_solution(filename: str) -> bool:
    if filename in solution_files:
        return True
    return not filename.startswith(_NOT_THE_SOLUTION) and "memory_dojo" not in filename


def describe_line(filename: str, number: int) -> str:
    source = linecache.getline(filename, number).strip()
    return printable(f"{os.path.basename(filename)}, line {number}: {source}")


def describe_error(error: BaseException) -> str:
    """The error's type and message, under the solution's lines that led to it."""
    lines = _own_lines(traceback.walk_tb(error.__traceback__))
    message = printable(str(error)[:400])
    return "\n".join([*lines[-3:], f"{type(error).__name__}: {message}".removesuffix(": ")])


def innermost_line(frame: FrameType) -> list[str]:
    """The solution's line that is running now, if it is on this thread's stack."""
    return _own_lines(traceback.walk_stack(frame))[:1]


def _own_lines(stack: Iterable[tuple[FrameType, int]]) -> list[str]:
    places = ((frame.f_code.co_filename, number) for frame, number in stack)
    return [describe_line(*place) for place in dict.fromkeys(places) if is_solution(place[0])]
