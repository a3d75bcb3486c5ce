"""Draw docs/watch.svg from the real `kata` command: python tools/watch_picture.py

It solves the first five katas in a temporary workspace, starts the watch in a pseudo-terminal,
takes a hint, and keeps the last screen.
"""

import io
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from memory_dojo.catalog import all_katas
from memory_dojo.workspace import DEFAULT, Workspace

PICTURE = Path(__file__).parents[1] / "docs" / "watch.svg"
ROWS, COLUMNS = 30, 92
SOLVED = 5
HOME = b"\x1b[H"  # Each screen starts here.

THEME = TerminalTheme(
    (24, 26, 32),
    (220, 223, 228),
    [
        (24, 26, 32),
        (255, 123, 114),
        (126, 211, 133),
        (229, 192, 103),
        (110, 170, 255),
        (210, 150, 240),
        (100, 205, 215),
        (220, 223, 228),
    ],
)
# Rich's own template fetches a font from the web.
TEMPLATE = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{
  font: {char_height}px Menlo, Consolas, "DejaVu Sans Mono", monospace;
}}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" class="{unique_id}-matrix">{matrix}</g>
</svg>
"""


def last_screen(folder: Path) -> str:
    workspace = Workspace(folder / DEFAULT)
    workspace.fill()
    for kata in all_katas()[:SOLVED]:
        shutil.copy(kata.reference, workspace.solution(kata))
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
    environment["MEMORY_KATAS_PROGRESS_DB"] = str(folder / "progress.db")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
    command = [sys.executable, "-m", "memory_dojo"]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=theirs, stdout=theirs
    ) as watch:
        try:
            _read_until(ours, b"save to check again")
            os.write(ours, b"hy")
            screen = _read_until(ours, b"Hint: ")
        finally:
            watch.terminate()
    return re.sub(r"\x1b\[[JK]|\r", "", screen.decode()).rstrip()


def _read_until(terminal: int, phrase: bytes) -> bytes:
    """The first whole screen that shows `phrase`."""
    screen = b""
    while phrase not in screen or not screen.endswith(b"\x1b[J"):
        if not select.select([terminal], [], [], 60)[0]:
            raise SystemExit(f"The watch never showed {phrase!r}:\n{screen.decode()}")
        screen = (screen + os.read(terminal, 2**16)).rpartition(HOME)[2]
    return screen


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        screen = last_screen(Path(folder))
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text.from_ansi(screen))
    console.save_svg(str(PICTURE), title="kata", theme=THEME, code_format=TEMPLATE, unique_id="w")


if __name__ == "__main__":
    main()
