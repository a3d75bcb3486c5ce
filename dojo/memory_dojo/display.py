"""The terminal. Everything is printed as `Text`, so nothing that a user wrote is read as markup."""

import io
import locale
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

Line = tuple[str, str]  # The text and its style.

_ASCII = str.maketrans(
    {"…": "...", "⚡": "!!", "→": "->", "—": "--", "↑": "up", "↓": "down"}
    | dict(zip("✓✗·•█░─▌–×‘’“”", "+x-*#.-|-x''\"\"", strict=True))
)
_WORD = re.compile(r"[^ ]+ *")
# A transcript may also break after a bracket, but not inside a string, where a space is data.
_CODE_WORD = re.compile(r'(?:"(?:\\.|[^"\\])*"|[^ (])+\(? *|\( *')
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def respect_locale() -> None:
    """Under LC_ALL=C Python writes UTF-8 all the same, which such a terminal may not show."""
    if os.name == "posix" and not {"PYTHONIOENCODING", "PYTHONUTF8"} & set(os.environ):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.isatty():
                stream.reconfigure(encoding=locale.getencoding(), errors="backslashreplace")


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console
    from rich.theme import Theme

    return Console(
        stderr=stderr,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        # No backgrounds, so that light and dark terminals both work.
        theme=Theme({"markdown.code": "cyan", "markdown.link_url": "dim"}),
        highlight=False,
        markup=False,
        emoji=False,
        soft_wrap=True,
    )


def columns() -> int | None:
    """The width to wrap to. Output into a file or a pipe has none, unless COLUMNS sets one."""
    with suppress(OSError, ValueError):
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    with suppress(KeyError, ValueError):
        return max(int(os.environ["COLUMNS"]), 0) or None
    return None


def showable(content: str) -> str:
    """`content` in characters that this terminal can show, and that cannot drive it."""
    content = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], content.replace("\r\n", "\n"))
    encoding = sys.stdout.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        content = content.translate(_ASCII)
    return content.encode(encoding, "backslashreplace").decode(encoding).expandtabs(4)


def text(content: str, style: str = "") -> "Text":
    from rich.text import Text

    return Text(showable(content), style)


def wrapped(lines: Iterable[Line], width: int | None) -> list["Text"]:
    """The rows that `lines` take up, broken between words and keeping their indentation."""
    rows = []
    for content, style in lines:
        for line in showable(content).split("\n"):
            rows += [text(row, style) for row in (_broken(line, width) if width else [line])]
    return rows


def say(content: str = "", style: str = "") -> None:
    show_rows(wrapped([(content, style)], columns()))


def show_rows(rows: Iterable["Text"]) -> None:
    for row in rows:
        console().print(row)


def remark(content: str, style: str = "yellow", end: str = "\n") -> None:
    """Say something on standard error, beside a command's real output."""
    rows = wrapped([(content, style)], columns() if sys.stderr.isatty() else None)
    console(stderr=True).print(text("\n").join(rows), end=end)


def complain(content: str) -> None:
    remark(content, "red")


def read_answer() -> str | None:
    """The next line of standard input, or None if there is no more."""
    try:
        line = sys.stdin.buffer.readline() if sys.stdin else b""
    except OSError:
        return None
    return line.decode("utf-8-sig", "replace").strip() if line else None


def typed_at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def confirmed(question: str) -> bool:
    """Ask, and take anything but a yes for a no."""
    remark(f"{question} [y/N]", end=" ")
    answer = read_answer()
    if answer is None or not typed_at_terminal():
        remark("")  # Nobody's Enter key ended the line.
    if answer is None:
        remark("There was no answer. To agree without being asked, add --yes.")
    return (answer or "").lower() in ("y", "yes")


def _broken(line: str, width: int) -> list[str]:
    from rich.cells import cell_len, chop_cells

    if cell_len(line) <= width:
        return [line]
    words = line.lstrip(" ")
    is_code = len(line) - len(words) > 2
    margin = min(len(line) - len(words), width // 8)
    # What follows a bullet or a number hangs under its first word.
    bullet = re.match(r"([✓✗?!~+x]|\d+\.) ", words)
    hang = min(len(bullet[0]) if bullet else 2 * is_code, width // 8)
    rows, room = [" " * margin], max(width - margin - hang, 2)
    for word in (_CODE_WORD if is_code else _WORD).findall(words):
        for piece in chop_cells(word, room) if cell_len(word.rstrip()) > room else [word]:
            if rows[-1].strip() and cell_len((rows[-1] + piece).rstrip()) > width:
                rows.append(" " * (margin + hang))
            rows[-1] += piece
    return [row.rstrip() for row in rows]
