"""Markdown and HTML from plain text. All text is escaped here, so none can become markup."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from memory_properties._base.display import printable

_STYLE = """
:root { color-scheme: light dark; --line: #8884; --shade: #8881; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 60rem; margin: 1rem auto; padding: 0 1rem;
       overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; margin: 0; }
h1 span { display: inline-block; }
h2 { font-size: 1.15rem; margin: 1.75rem 0 0.25rem; }
p, ul { margin: 0.4rem 0; }
ul { padding-left: 1.1rem; }
a { color: inherit; }
details { border-top: 1px solid var(--line); }
details[open] { padding-bottom: 0.5rem; }
details details { margin-left: 0.75rem; }
summary { cursor: pointer; padding: 0.5rem 0; }
code, pre { font-family: ui-monospace, monospace; font-size: 0.85em; }
pre { background: var(--shade); padding: 0.5rem; margin: 0.4rem 0; border-radius: 4px;
      white-space: pre-wrap; text-indent: 3em hanging each-line; }
.aside { opacity: 0.75; font-size: 0.9em; }
.pass, .fail, .error, .known_gap, .cannot_check, .advice { font-weight: 600; }
.pass { color: light-dark(#17692f, #62d184); }
.fail, .error { color: light-dark(#b3261e, #ff8f87); }
.known_gap, .cannot_check { color: light-dark(#865800, #e8bb54); }
.advice { color: light-dark(#1f5aa6, #8ab8ff); }
"""


@dataclass(frozen=True)
class Span:
    """Text with a look: "code", "aside", a verdict, or "law", where backticks mark code."""

    text: str
    look: str = ""
    #: The anchor on the same page that it links to.
    to: str = ""


Inline: TypeAlias = Span | str


class Markdown:
    def page(self, title: str, blocks: Sequence[str]) -> str:
        return "\n\n".join(blocks) + "\n"

    def heading(self, level: int, *parts: Inline, anchor: str = "") -> str:
        target = anchor and f'<a id="{anchor}"></a>'
        return f"{'#' * level} {target}{self.inline(*parts)}"

    def fold(
        self, title: Sequence[Inline], body: Iterable[str], anchor: str = "", is_open: bool = False
    ) -> str:
        """Markdown has none of its own, but it goes on inside HTML after a blank line."""
        return Html().fold(title, [f"\n{block}\n" for block in body], anchor, is_open)

    def paragraph(self, *parts: Inline) -> str:
        return self.inline(*parts)

    def items(self, items: Sequence[Sequence[Inline]]) -> str:
        return "\n".join(f"- {self.inline(*item)}" for item in items)

    def table(self, columns: Sequence[str], rows: Sequence[Sequence[Inline]]) -> str:
        # A bar ends a cell even inside a code span, unless it is escaped.
        cells = [[self.inline(cell).replace("|", r"\|") for cell in row] for row in rows]
        lines = [columns, ["---"] * len(columns), *cells]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def verbatim(self, text: str) -> str:
        fence = _ticks_around(text).ljust(3, "`")
        return f"{fence}text\n{printable(text)}\n{fence}"

    def inline(self, *parts: Inline) -> str:
        shown = ((self._span(span), span.to) for span in _spans(parts))
        return "".join(f"[{text}](#{to})" if to else text for text, to in shown)

    def _span(self, span: Span) -> str:
        if span.look == "code":
            ticks, pad = _ticks_around(span.text), " " * ("`" in span.text or not span.text)
            return f"{ticks}{pad}{span.text}{pad}{ticks}"
        # An underscore inside a word means nothing. The last three would start a bare link.
        special = r"[\\`*\[\]<>&#!~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@"
        return re.sub(special, r"\\\g<0>", span.text)


class Html:
    def page(self, title: str, blocks: Sequence[str]) -> str:
        policy = "default-src 'none'; style-src 'unsafe-inline'"
        head = [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            f"<title>{self.inline(title)}</title>\n<style>{_STYLE}</style>",
        ]
        return "\n".join([*head, "<main>", *blocks, "</main>\n</html>\n"])

    def heading(self, level: int, *parts: Inline, anchor: str = "") -> str:
        return f"<h{level}{_id(anchor)}>{self.inline(*parts)}</h{level}>"

    def fold(
        self, title: Sequence[Inline], body: Iterable[str], anchor: str = "", is_open: bool = False
    ) -> str:
        start = f"<details{_id(anchor)}{' open' * is_open}>{self._element('summary', *title)}"
        return "\n".join([start, *body, "</details>"])

    def paragraph(self, *parts: Inline) -> str:
        return self._element("p", *parts)

    def items(self, items: Sequence[Sequence[Inline]]) -> str:
        return "\n".join(["<ul>", *(self._element("li", *item) for item in items), "</ul>"])

    def verbatim(self, text: str) -> str:
        return f"<pre>{html.escape(printable(text))}</pre>"

    def inline(self, *parts: Inline) -> str:
        shown = ((self._span(span), span.to) for span in _spans(parts))
        return "".join(f'<a href="#{to}">{text}</a>' if to else text for text, to in shown)

    def _element(self, tag: str, *parts: Inline) -> str:
        return f"<{tag}>{self.inline(*parts)}</{tag}>"

    def _span(self, span: Span) -> str:
        text = html.escape(span.text)
        if span.look == "code":
            return f"<code>{text}</code>"
        return f'<span class="{span.look}">{text}</span>' if span.look else text


Markup: TypeAlias = Markdown | Html


def _spans(parts: Sequence[Inline]) -> list[Span]:
    """The parts on one line, without control characters, and each law split into text and code."""
    spans = []
    for part in parts:
        span = part if isinstance(part, Span) else Span(part)
        text = printable(span.text).replace("\n", " ")
        if span.look == "law":
            spans += [Span(it, "code" if n % 2 else "") for n, it in enumerate(text.split("`"))]
        else:
            spans.append(Span(text, span.look, span.to))
    return spans


def _id(anchor: str) -> str:
    return anchor and f' id="{anchor}"'


def _ticks_around(text: str) -> str:
    """More backticks in a row than `text` has, so that it cannot close its own span or block."""
    return max(re.findall("`+", text), key=len, default="") + "`"
