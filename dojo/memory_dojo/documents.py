"""A kata's task and its reference solution, laid out for a terminal."""

from rich.console import RenderableType
from rich.markdown import Markdown
from rich.syntax import Syntax
from rich.text import Text

from memory_dojo.catalog import Kata
from memory_dojo.display import console, showable, text

WIDEST_PROSE = 100
THEME = "ansi_dark"  # The terminal's own colours, on its own background.


def task_rows(kata: Kata, width: int) -> list[Text]:
    source = showable(kata.readme.read_text(encoding="utf-8"))
    # Addresses are written out, since many terminals would drop a link without a trace.
    page = Markdown(source, code_theme=THEME, hyperlinks=False)
    rows = _rows(page, min(width, WIDEST_PROSE))
    # Code comes padded with blank rows, meant for a background that it does not have here.
    return [row for n, row in enumerate(rows) if row.plain or (n and rows[n - 1].plain)]


def reference_rows(kata: Kata, width: int) -> list[Text]:
    source = showable(kata.reference.read_text(encoding="utf-8")).rstrip()
    language = Syntax.guess_lexer(kata.reference.name)
    return _rows(Syntax(source, language, theme=THEME, word_wrap=True), width)


def _rows(page: RenderableType, width: int) -> list[Text]:
    options = console().options.update(width=width, overflow="fold")
    rows = []
    for segments in console().render_lines(page, options, pad=False):
        row = text("")
        for segment in segments:
            row.append(showable(segment.text), segment.style)
        row.rstrip()
        rows.append(row)
    return rows
