"""The terminal. Everything is printed as `Text`, so nothing that a user wrote is read as markup."""

import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_ASCII = str.maketrans({"✓": "+", "✗": "x", "…": "...", "⚡": "!!", "→": "->", "·": "-"})


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, highlight=False, markup=False, emoji=False, soft_wrap=True)


def text(content: str, style: str = "") -> "Text":
    """`content` in characters that this terminal can show."""
    from rich.text import Text

    encoding = sys.stdout.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        content = content.translate(_ASCII)
    return Text(content.encode(encoding, "backslashreplace").decode(encoding), style)


def say(content: str = "", style: str = "") -> None:
    console().print(text(content, style))


def complain(content: str) -> None:
    console(stderr=True).print(text(content, "red"))
