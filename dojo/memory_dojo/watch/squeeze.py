"""Fitting a failure into too few rows, without losing what went wrong."""

from rich.text import Text

from memory_dojo.display import text, wrapped
from memory_dojo.report_view import opened
from memory_properties import Result

CALL_MARGIN = 4  # In a failure, calls stand between the advice (2) and what went wrong (6).


def rows_needed(failure: Result, width: int) -> int:
    """The rows for the property's name, the last call and all that follows it."""
    name, earlier, facts, advice = _parts(failure, width)
    return len(name) + bool(earlier) + len(facts) + len(advice)


def essence(failure: Result, width: int, room: int) -> list[Text]:
    """The earlier calls give way first, then the advice, and then the last call."""
    name, earlier, facts, advice = _parts(failure, width)
    spare = room - len(name) - len(facts) - len(advice)
    if 0 < spare < len(earlier):
        hidden = len(earlier) - spare + 1
        return [
            *name,
            text(f"    … {hidden} earlier lines (↑)", "dim"),
            *earlier[hidden:],
            *facts,
            *advice,
        ]
    if len(name) + len(facts) < room or not facts:
        return cut([*name, *(earlier if spare > 0 else []), *facts, *advice], room)
    return [*name, *facts[-max(room - len(name), 1) :]][:room]


def cut(rows: list[Text], room: int) -> list[Text]:
    if len(rows) <= room or room < 2:
        return rows[:room]
    return [*rows[: room - 1], text(f"… {len(rows) - room + 1} more lines (↓)", "dim")]


def _parts(failure: Result, width: int) -> list[list[Text]]:
    """The name, the earlier calls, the last call with what went wrong, and the advice."""
    name, *lines = opened(failure)
    margins = [len(line) - len(line.lstrip()) for line, _ in lines]
    end = next((n for n, margin in enumerate(margins) if 0 < margin < CALL_MARGIN), len(lines))
    last_call = max((n for n in range(end) if margins[n] == CALL_MARGIN), default=0)
    parts = [name], lines[:last_call], lines[last_call:end], lines[end:]
    return [wrapped(part, width) for part in parts]
