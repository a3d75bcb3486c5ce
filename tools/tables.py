"""The measured tables of docs/evidence.md, which have a row for each kata."""

from collections.abc import Mapping, Sequence

from tools.solutions import ROOT

PAGE = ROOT / "docs" / "evidence.md"


def write_table(name: str, columns: Sequence[str], rows: Mapping[str, Sequence[int]]) -> None:
    """Replace what stands between the page's two comments of that name. A row of sums is added."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    rows = {**rows, "**All**": [sum(column) for column in zip(*rows.values(), strict=True)]}
    table = [
        f"| Kata | {' | '.join(columns)} |",
        "|---|" + "--:|" * len(columns),
        *(f"| {kata} | {' | '.join(map(str, row))} |" for kata, row in rows.items()),
    ]
    head, _, rest = PAGE.read_text(encoding="utf-8").partition(start)
    text = "\n".join([head + start, *table, end + rest.partition(end)[2]])
    PAGE.write_text(text, encoding="utf-8")
