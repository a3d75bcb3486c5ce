"""Writing figures into a Markdown page, between its `<!-- name -->` and `<!-- /name -->`."""

import re
from collections.abc import Callable, Iterable, Sequence

from benchmarks.results import Results

Row = Sequence[object]
Section = Callable[[Results], str]


def fill_in(page: str, sections: Iterable[Section], results: Results) -> str:
    for section in sections:
        start, end = f"<!-- {section.__name__} -->", f"<!-- /{section.__name__} -->"
        if not (old := re.search(f"{start}.*?{end}", page, re.DOTALL)):
            raise ValueError(f"The page lacks {start} or {end}.")
        page = page.replace(old[0], f"{start}\n\n{section(results)}\n\n{end}")
    return page


def table(heads: Row, rows: Iterable[Row]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
