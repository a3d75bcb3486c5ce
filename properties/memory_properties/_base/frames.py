"""Tracebacks that show the solution's own lines and nobody else's."""

import linecache
import os
import traceback
from collections.abc import Iterable
from types import FrameType

from memory_properties._base.display import printable, shortened
from memory_properties._base.ownership import is_users

LONGEST_MESSAGE = 400


def describe_line(filename: str, number: int) -> str:
    source = linecache.getline(filename, number).strip()
    return printable(f"{os.path.basename(filename)}, line {number}: {source}")


def describe_error(error: BaseException) -> str:
    """The error's type and message, under the solution's lines that led to it."""
    lines = _own_lines(traceback.walk_tb(error.__traceback__))
    message = printable(shortened(str(error), LONGEST_MESSAGE))
    return "\n".join([*lines[-3:], f"{type(error).__name__}: {message}".removesuffix(": ")])


def own_traceback(error: BaseException) -> str:
    """Python's, from the user's last frame on. With none of theirs in it, it is whole."""
    start = link = error.__traceback__
    while link := link and link.tb_next:
        start = link if is_users(link.tb_frame) else start
    return "".join(traceback.format_exception(type(error), error, start))


def innermost_line(frame: FrameType) -> list[str]:
    """The solution's line that is running now, if it is on this thread's stack."""
    return _own_lines(traceback.walk_stack(frame))[:1]


def _own_lines(stack: Iterable[tuple[FrameType, int]]) -> list[str]:
    places = ((frame.f_code.co_filename, number) for frame, number in stack if is_users(frame))
    return [describe_line(*place) for place in dict.fromkeys(places)]
