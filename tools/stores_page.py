"""Write docs/stores.md from the JSON report of a run of examples/, in the same environment."""

import argparse
import json
import re
import subprocess
import tomllib
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from memory_properties.runner import environment

ROOT = Path(__file__).parents[1]
NOTES = tomllib.loads(Path(__file__).with_name("stores.toml").read_text(encoding="utf-8"))
Report = dict[str, Any]

INTRODUCTION = """\
# Real stores

<!-- Written by tools/stores_page.py from tools/stores.toml and a run of the examples. -->

What the properties say about the stores in [examples/](../examples/README.md), at the
[safety level](options.md#level). ✓ holds. A **gap** is harm that the example accepts, and
**advice** is a broken convention. Each links to its explanation: most are design choices, as no
store here promised to keep a kata's contract. "n/a" means that the store has no such operation,
and "in part" that the steps which need it were left out. Calls are made one at a time.

To write this page again, with the `examples` dependency group installed:

```
pytest examples --ignore examples/checks --memory-profile quick --memory-report report.json
python -m tools.stores_page report.json
```
"""
FINDINGS = """\
## Findings

Each script is in [examples/reproductions/](../examples/reproductions), does without the suite, and
ends silently if the store behaves as described. Those for PostgreSQL and Redis take the URL of a
disposable server as their argument. "Documented" refers to the package's docstrings and README,
unless a manual is named.
"""


def page(reports: dict[str, Report]) -> Iterator[str]:
    yield INTRODUCTION
    yield "## Versions tested\n"
    yield from table(["Software", "Version"], [list(pair) for pair in versions().items()])
    for kata in dict.fromkeys(report["kata"] for report in reports.values()):
        yield f"## {kata}\n"
        yield from verdicts({test: it for test, it in reports.items() if it["kata"] == kata})
    yield FINDINGS
    for name, finding in NOTES["findings"].items():
        script = (ROOT / "examples" / "reproductions" / f"{name}.py").read_text(encoding="utf-8")
        yield f"### {finding['title']}\n\n{finding['text']}\n\n```python\n{script}```\n"


def versions() -> dict[str, str]:
    postgres = max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default="postgres")
    return {
        **{f"`{name}`": version(name) for name in NOTES["packages"]},
        "Redis": server_version("redis-server"),
        "PostgreSQL": server_version(postgres),
        "SQLite": environment()["sqlite"],
        "Python": f"{environment()['python']} on {environment()['system']}",
    }


def server_version(program: str | Path) -> str:
    said = subprocess.run([program, "--version"], check=True, capture_output=True, text=True).stdout
    return str(re.findall(r"\d+\.[\d.]+", said)[0])


def verdicts(reports: dict[str, Report]) -> Iterator[str]:
    stores = {test: NOTES["stores"][test] for test in reports}
    rows: dict[str, dict[str, str]] = {}
    for test, report in reports.items():
        for result in report["properties"]:
            # An option can drop a property for one store, as `durable=False` does.
            row = rows.setdefault(result["name"], dict.fromkeys(reports, "n/a"))
            row[test] = cell(test, result)
    titles = ["Property", *(store["name"] for store in stores.values())]
    yield from table(titles, [[f"`{name}`", *row.values()] for name, row in rows.items()])
    for test, store in stores.items():
        yield f"- [{store['name']}](../examples/{test.partition('::')[0]}): {store['note']}"
    yield ""


def cell(test: str, result: Report) -> str:
    if result["verdict"] == "pass":
        return "✓ in part" if result.get("without") else "✓"
    if result["verdict"] == "cannot_check" and result.get("obstacle") == "method":
        return "n/a"
    finding = NOTES["stores"][test].get("explained", {}).get(result["name"])
    word = {"known_gap": "gap", "advice": "advice"}.get(result["verdict"])
    if word is None or finding is None:
        raise SystemExit(
            f"{test}: {result['name']} is {result['verdict']}. The page takes a pass, or a known "
            "gap or advice that tools/stores.toml explains."
        )
    anchor = re.sub(r"[^\w -]", "", NOTES["findings"][finding]["title"].lower()).replace(" ", "-")
    return f"[{word}](#{anchor})"


def table(titles: list[str], rows: list[list[str]]) -> Iterator[str]:
    for row in (titles, ["---"] * len(titles), *rows):
        yield f"| {' | '.join(row)} |"
    yield ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="the JSON file that --memory-report wrote")
    found = json.loads(parser.parse_args().report.read_text(encoding="utf-8"))["reports"]
    reports = {report["test"].rpartition("/")[2]: report for report in found}
    if odd := reports.keys() ^ NOTES["stores"].keys():
        raise SystemExit(f"Not in both the report and tools/stores.toml: {', '.join(sorted(odd))}")
    text = "\n".join(page({test: reports[test] for test in NOTES["stores"]}))
    (ROOT / "docs" / "stores.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
