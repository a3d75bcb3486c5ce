"""A Markdown table with a row for each item."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from memory_properties.policy._answers import (
    is_placeholder,
    no_answer,
    plain,
    quoted,
    refuses_nothing,
)
from memory_properties.policy._faults import Fault, Rule

ITEM, DECISION = "item", "keep or refuse"
COLUMNS = (ITEM, "why", "corrected by", "expires", DECISION)

# Tried in this order, since "why keep it" and "keep for" are not the column "keep or refuse".
_TITLES = {
    "why": r".*\b(?:why|reason|purpose|rationale|justification)",
    "corrected by": r".*\bcorrect",
    "expires": r".*\b(?:expir|retention|ttl|how long|(?:keep|kept) (?:for|until))",
    DECISION: r".*\b(?:refus|decision|verdict)|(?:keep|kept|status|action)$",
    ITEM: r".*\bitems?\b|(?:what|data|field|memory|stored|information|name|thing|fact)\b",
}
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_CODE = re.compile(r"`[^`]*`")
_UNDERLINE = re.compile(r"[\s|:+]*+[-=–—][-=–—\s|:+]*$")
_KEEP = re.compile(r"(?:keep|kept|stored?|retain(?:ed)?)\b")
_REFUSE = re.compile(
    r"(?:refus(?:e|ed|al)|reject(?:ed)?|never|(?:do not|don t|not) (?:ke|st)\w+)\b"
)
_UNDECIDED = re.compile(r"(?:keep|refuse|never) (?:or |and )?refuse$|refuse (?:or |and )?keep$")


@dataclass
class Table:
    """The line of the header, the position of each column in it, and the rows by their lines."""

    line: int
    titles: list[str]
    columns: dict[str, int]
    rows: dict[int, list[str]] = field(default_factory=dict)


def find(lines: list[str]) -> list[Table]:
    """Every table of items. Other tables, such as a list of revisions, are passed over."""
    tables: list[Table] = []
    table = None
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False), 1):
        if not line.strip() or ("|" in line and _UNDERLINE.match(line)):
            continue
        if "|" not in line:
            table = None
            continue
        cells = _cells(line)
        columns = _columns(cells)
        underlined = "|" in below and bool(_UNDERLINE.match(below))
        # A row may use a header's words ("why", "expires"), so inside a table more is needed.
        starts = (
            table is None or cells == table.titles or (underlined and not _decision(table, cells))
        )
        if len(columns) >= 3 and starts:
            table = Table(number, cells, columns)
            tables.append(table)
        elif underlined and not lines[number - 2].strip():
            table = None
        elif table and (len(cells) > 2 or line.lstrip().startswith("|")):
            table.rows[number] = cells
    return tables


def judge(tables: list[Table]) -> Iterator[Fault]:
    refused = False
    for table in tables:
        for column in COLUMNS:
            if column not in table.columns:
                yield Fault(table.line, Rule.PRESENT, f'The table has no "{column}" column.')
        for line, cells in table.rows.items():
            yield from _judge_row(table, line, cells)
            item = _cell(table, cells, ITEM)
            named = not (is_placeholder(item) or refuses_nothing(item))
            refused = refused or (named and _decision(table, cells) == "refuse")
    if not refused:
        message = 'No item is refused. Add a row for something you never store, marked "refuse".'
        yield Fault(tables[0].line, Rule.REFUSES, message)


def _judge_row(table: Table, line: int, cells: list[str]) -> Iterator[Fault]:
    if not any(cells):
        return
    item, decision = _cell(table, cells, ITEM), _decision(table, cells)
    row = "this row" if is_placeholder(item) else quoted(plain(item))
    if decision is None and DECISION in table.columns:
        written = _cell(table, cells, DECISION)
        if len(cells) != len(table.titles):
            message = f"There are {len(cells)} cells for {row}, and {len(table.titles)} columns."
            yield Fault(line, Rule.PRESENT, message + ' It is marked neither "keep" nor "refuse".')
        elif is_placeholder(written):
            yield Fault(line, Rule.ANSWERED, no_answer(f'"{DECISION}" for {row}', written))
        else:
            message = f'Write "keep" or "refuse" for {row}: {quoted(written)} is neither.'
            yield Fault(line, Rule.SPECIFIC, message)
    for column in COLUMNS[:-1] if decision == "keep" else [ITEM]:
        written = _cell(table, cells, column)
        if column in table.columns and is_placeholder(written):
            yield Fault(line, Rule.ANSWERED, no_answer(f'"{column}" for {row}', written))


def _cells(line: str) -> list[str]:
    line = _CODE.sub(lambda code: code[0].replace("|", "/"), line.lstrip(" \t>"))
    return [cell.strip() for cell in _CELL_BORDER.split(line.removeprefix("|").removesuffix("|"))]


def _columns(cells: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    unknown = []
    for index, title in enumerate(map(_words, cells)):
        if not title:
            continue
        column = next((name for name, rule in _TITLES.items() if re.match(rule, title)), None)
        if column and (column not in columns or title == column):
            columns[column] = index
        else:
            unknown.append(index)
    # Whatever the first column is called, it names the things that the others describe.
    if len(columns) >= 3 and ITEM not in columns and unknown[:1] == [0]:
        columns[ITEM] = 0
    return columns


def _cell(table: Table, cells: list[str], column: str) -> str:
    index = table.columns.get(column, len(cells))
    return cells[index] if index < len(cells) else ""


def _decision(table: Table, cells: list[str]) -> str | None:
    written = _words(_cell(table, cells, DECISION)).removeprefix("we ")
    if written in ("yes", "no") and _words(table.titles[table.columns[DECISION]]) == "keep":
        return "keep" if written == "yes" else "refuse"
    if _UNDECIDED.match(written):
        return None
    return "refuse" if _REFUSE.match(written) else "keep" if _KEEP.match(written) else None


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))
