"""The lines of source in a table. A column is narrow, so a file's name goes in a footnote."""

import linecache
from collections.abc import Iterator, Sequence
from pathlib import Path

from memory_properties._base.ownership import solution_files
from memory_properties.races.history import History, Line, Step

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Sources:
    def __init__(self, history: History) -> None:
        lines = (it.line if isinstance(it, Step) else it for _, it in history.events)
        own = [it.filename for it in lines if isinstance(it, Line) and it.is_own]
        #: Each file's mark. A solution needs none, or else the first of the user's files.
        self._marks = {max(own, key=solution_files.__contains__, default=""): ""}

    def lines(self, happened: Sequence[object]) -> list[str]:
        """The user's as each begins, and a library's only beside a pause. A loop shows once."""
        cells = []
        for position, what in enumerate(happened):
            is_at_a_pause = position in (0, len(happened) - 1)
            if isinstance(what, Line):
                cells.append(self._source(what))
            elif isinstance(what, Step) and what.kind == "line" and what.line:
                cells += [self._source(what.line)] if what.line.is_own or is_at_a_pause else []
            elif isinstance(what, Step) and what.kind != "start" and position == 0:
                cells.append(self._resumed(what))
        return [*dict.fromkeys(cells)]

    def footnotes(self, shown: Sequence[str]) -> Iterator[str]:
        for filename, mark in self._marks.items():
            if mark and any(f"{mark} " in row for row in shown):
                yield f"{mark} {short_path(filename)}"

    def _resumed(self, step: Step) -> str:
        """It was paused in the middle of a line."""
        if step.kind == "callback":
            return f"({step.callee} returns)"
        if step.line and not step.line.is_own:  # No earlier row has shown it.
            return self._source(step.line)
        rest = f": {step.callee.replace('__exit__', 'close')}" * bool(step.callee)
        return f"{self._place(step.line) if step.line else '':>4} (goes on{rest})"

    def _source(self, line: Line) -> str:
        return f"{self._place(line):>4} {linecache.getline(line.filename, line.number).strip()}"

    def _place(self, line: Line) -> str:
        mark = self._marks.setdefault(line.filename, str(len(self._marks)).translate(_RAISED))
        return f"{line.number}{mark}"


def short_path(filename: str) -> str:
    """From its package down, or else with its folder."""
    parts = Path(filename).parts
    start = parts.index("site-packages") + 1 if "site-packages" in parts else -2
    return "/".join(parts[start:])
