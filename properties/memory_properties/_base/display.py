"""Values and calls as a learner should read them: short, and with nothing invisible."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from memory_properties._base.ownership import is_ours
from memory_properties._base.values import same

LONGEST_TEXT = 90
MOST_ITEMS = 8
MOST_LINES = 24
LONGEST_ROUND = 8
#: Starts a line of a transcript that is for a program to read. See `_engine/scribe.py`.
CODE = ">>> "
#: Parts the two actors of a race.
COLUMNS = " │ "


def show(value: object, depth: int = 0) -> str:
    """Like `repr`, but of bounded length."""
    if isinstance(value, str):
        return _show_text(value) if len(value) > 1000 else _show_short_text(value)
    if is_dataclass(value) and is_ours(type(value).__module__):
        return _show_fields(type(value).__name__, **vars(value))
    if isinstance(value, bytes) and len(value) > LONGEST_TEXT // 3:
        return f"{value[:12]!r}… ({len(value):,} bytes)"
    if isinstance(value, dict | list) and depth > 8:
        return "…"
    if isinstance(value, dict):
        pairs = (f"{show(key)}: {show(item, depth + 1)}" for key, item in value.items())
        return "{" + _listed(pairs, len(value)) + "}"
    if isinstance(value, list):
        return "[" + _listed((show(item, depth + 1) for item in value), len(value)) + "]"
    if type(value) is tuple:
        return "(" + show(list(value), depth)[1:-1] + "," * (len(value) == 1) + ")"
    if isinstance(value, set) and value:
        return "{" + show(sorted(value, key=repr), depth)[1:-1] + "}"
    if isinstance(value, Path):
        return "directory"
    if callable(value):
        return str(getattr(value, "__name__", "callback"))
    text = printable(repr(value))
    return text if len(text) <= 2 * LONGEST_TEXT else text[: 2 * LONGEST_TEXT] + "…"


def show_call(name: str, args: Sequence[object], kwargs: Mapping[str, object]) -> str:
    shown = [*map(show, args), *[f"{key}={show(value)}" for key, value in kwargs.items()]]
    return f"{name}({', '.join(shown)})"


def show_mismatch(got: object, expected: object) -> str:
    """Expected and got, and where they first differ if that has been cut from view."""
    wanted, found = show(expected), show(got)
    if len(wanted) + len(found) <= 56:
        return f"expected {wanted}    got {found}"
    text = f"expected {wanted}\ngot      {found}"
    if "…" in text:
        where, got, expected = _first_difference(got, expected)
        if where:
            text += f"\nat {where}: expected {show(expected)}    got {show(got)}"
    return text


def show_alternatives(got: object, allowed: Iterable[object]) -> str:
    """Like `show_mismatch`, where any of several answers would have been right."""
    shown = {show(each): each for each in allowed}
    if len(shown) == 1:
        return show_mismatch(got, *shown.values())
    return f"expected {' or '.join([*shown][-4:])}\ngot      {show(got)}"


def folded(lines: Sequence[str]) -> list[str]:
    """A transcript with the middle of a long one left out, unless it is to be run or is a table."""
    if len(lines) <= MOST_LINES or any(it.startswith(CODE) or COLUMNS in it for it in lines):
        return list(lines)
    shown: list[str] = []
    start = 0
    methods = [*map(_method, lines)]
    while start < len(lines):
        period, end = _repetition(methods, start)
        shown += _ends(lines[start:end], max(period, 2), period, "more like these")
        start = end
    return _ends(shown, 8, MOST_LINES - 8, "more lines")


def shortened(text: str, longest: int) -> str:
    """`text`, cut at a word if it is too long."""
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …"


def printable(text: str) -> str:
    """`text` with control characters escaped, so that it cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def _method(line: str) -> str:
    return line.partition("(")[0]


def _repetition(methods: Sequence[str], start: int) -> tuple[int, int]:
    """The length of the round that is repeated for longest from `start`, and where that ends."""

    def end_of(period: int) -> int:
        later = range(start + period, len(methods))
        end = next((at for at in later if methods[at] != methods[at - period]), len(methods))
        return end if end - start >= 3 * period else start + 1

    period = max(range(1, LONGEST_ROUND + 1), key=end_of)
    return period, end_of(period)


def _ends(lines: Sequence[str], first: int, last: int, what: str) -> list[str]:
    hidden = len(lines) - first - last
    return [*lines[:first], f"… {hidden:,} {what}", *lines[-last:]] if hidden > 1 else list(lines)


def _listed(items: Iterable[str], count: int) -> str:
    more = f", … ({count} in all)" if count > MOST_ITEMS else ""
    return ", ".join(islice(items, MOST_ITEMS)) + more


def _show_text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        if text == text[0] * len(text):
            return f"{_show_text(text[0])} * {len(text)}"
        return f"{_show_text(text[:40])}…{_show_text(text[-20:])} ({len(text):,} characters)"
    shown = repr(text)
    if '"' not in text:
        shown = f'"{shown[1:-1]}"'
    if shown.isascii():
        return shown
    return "".join(ascii(c)[1:-1] if _looks_like_another(c) else c for c in shown)


_show_short_text = lru_cache(maxsize=4096)(_show_text)  # Every call is shown, most ids many times.


@lru_cache(maxsize=4096)
def _show_fields(name: str, /, **fields: object) -> str:
    """One of the suite's own arguments, such as a caller. Its fields are hashable."""
    return show_call(name, (), fields)


def _looks_like_another(character: str) -> bool:
    is_mark = unicodedata.category(character).startswith("M")
    return is_mark or not unicodedata.is_normalized("NFKC", character)


def _first_difference(got: Any, expected: Any) -> tuple[str, object, object]:
    keys: Iterable[Any] = ()
    if isinstance(got, dict) and isinstance(expected, dict):
        if missing := [key for key in expected if key not in got]:
            return f"[{show(missing[0])}]", _NOTHING, expected[missing[0]]
        if extra := [key for key in got if key not in expected]:
            return f"[{show(extra[0])}]", got[extra[0]], _NOTHING
        keys = expected
    elif isinstance(got, list) and isinstance(expected, list):
        size = max(len(got), len(expected))
        got, expected = ([*each, *[_NOTHING] * (size - len(each))] for each in (got, expected))
        keys = range(size)
    elif isinstance(got, str) and isinstance(expected, str) and len(expected) > LONGEST_TEXT:
        at = next(n for n in range(len(expected) + 1) if got[n : n + 1] != expected[n : n + 1])
        return f"[{at}:{at + 20}]", got[at : at + 20], expected[at : at + 20]
    for key in keys:
        if not same(got[key], expected[key]):
            where, got, expected = _first_difference(got[key], expected[key])
            return f"[{show(key)}]{where}", got, expected
    return "", got, expected


class _Nothing:
    def __repr__(self) -> str:
        return "nothing"


_NOTHING = _Nothing()
