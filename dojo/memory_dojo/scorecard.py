"""The list of katas, as `kata list` and the watch both show it."""

from collections.abc import Mapping

from memory_dojo.catalog import Kata, all_katas
from memory_dojo.display import Line
from memory_dojo.progress.record import FULL_XP, Record


def scorecard(
    records: Mapping[int, Record], marked: Kata | None, width: int, course: list[Kata] | None = None
) -> list[Line]:
    """A heading and a line a kata, with an arrow at `marked`. Narrow, it has fewer columns."""
    course = course or all_katas()
    longest, noun = max(len(kata.name) for kata in course), course[0].noun.capitalize()
    lines = [(_row(" ", "", noun, "XP", "Attempts", "", longest, width), "bold")]
    for kata in course:
        record = records[kata.number]
        mark = (">" if kata == marked else " ") + ("✓" if record.passed else " ")
        taken = "solution seen" if record.revealed else "hinted" if record.hinted else ""
        cells = kata.id, kata.name, str(record.xp), str(record.attempts), taken
        style = ("bold " if kata == marked else "") + ("green" if record.passed else "")
        lines.append((_row(mark, *cells, longest, width), style.strip()))
    return lines


def totals(records: Mapping[int, Record], course: list[Kata] | None = None) -> str:
    known = [records[kata.number] for kata in course or all_katas()]
    passed, xp = sum(it.passed for it in known), sum(it.xp for it in known)
    return f"{passed} of {len(known)} passed, {xp} of {FULL_XP * len(known)} XP"


def _row(
    mark: str, number: str, name: str, xp: str, attempts: str, taken: str, longest: int, width: int
) -> str:
    room = max(min(longest, width - 11), 1)
    row = f"{mark:2} {number:>2} {name[:room]:{room}}  {xp:>3}"
    for extra in (f"  {attempts:>8}", f"  {taken:13}"):
        if len(row + extra) > width:
            break
        row += extra
    return row.rstrip()
