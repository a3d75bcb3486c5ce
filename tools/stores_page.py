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

#: The one property that the page leaves out.
LONG_LIFE = "holds_up_with_age"

INTRODUCTION = """\
# Real stores

<!-- Written by tools/stores_page.py from tools/stores.toml and a run of the examples. -->

What the properties found in the stores of [examples/](../examples/README.md). Each finding links to
a script that shows it without the suite, or to its race test. A script ends silently if the store
behaves as described, and takes the URL of a disposable server if it needs one. "Documented" refers
to the package's docstrings and README, unless a manual is named.
"""
VERDICTS = f"""\
## Each store

At the [safety level](options.md#level), with the `quick` profile and one call at a time. The long
life, `{LONG_LIFE}`, is left out. A **gap** is harm that the example accepts, and **advice**
is a broken convention. No store promised to keep a kata's contract, so under a kata most are design
choices.
"""


def page(reports: dict[str, Report]) -> Iterator[str]:
    yield INTRODUCTION
    for heading, findings in NOTES["findings"].items():
        yield f"## {heading}\n"
        yield from (finding(name, **it) for name, it in findings.items())
        yield ""
    yield "## Releases tested\n"
    yield ", ".join(f"{name} {number}" for name, number in versions().items()) + ".\n"
    yield VERDICTS
    yield "| Suite | Store | Hold | Gaps | Advice |\n|---|---|--:|---|---|"
    yield from (f"| {' | '.join(row(test, report))} |" for test, report in reports.items())


def finding(name: str, title: str, text: str, test: str | None = None) -> str:
    script = test or f"reproductions/{name}.py"
    return f'- <a id="{name}"></a>[{title}](../examples/{script}). {text}'


def versions() -> dict[str, str]:
    postgres = max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default="postgres")
    return {
        **{f"`{name}`": version(name) for name in NOTES["packages"]},
        "Redis": server_version("redis-server"),
        "PostgreSQL": server_version(postgres),
        "MongoDB": server_version("mongod"),
        "SQLite": environment()["sqlite"],
        "Python": f"{environment()['python']} on {environment()['system']}",
    }


def server_version(program: str | Path) -> str:
    said = subprocess.run([program, "--version"], check=True, capture_output=True, text=True).stdout
    return str(re.findall(r"\d+\.[\d.]+", said)[0])


def row(test: str, report: Report) -> list[str]:
    store = NOTES["stores"][test]
    results = [
        it
        for it in report["properties"]
        if it["name"] != LONG_LIFE and it.get("obstacle") != "method"
    ]
    links: dict[str, list[str]] = {"known_gap": [], "advice": []}
    for result in (it for it in results if it["verdict"] != "pass"):
        name, verdict = result["name"], result["verdict"]
        if verdict not in links or name not in store.get("explained", {}):
            raise SystemExit(
                f"{test}: {name} is {verdict}. The page takes a pass, or a known gap or advice "
                "that tools/stores.toml explains."
            )
        links[verdict].append(f"[`{name}`](#{store['explained'][name]})")
    title = f"[{store['name']}](../examples/{test.partition('::')[0]})"
    return [
        f"`{report['kata']}`",
        f"{title}, {store['note']}" if "note" in store else title,
        f"{sum(it['verdict'] == 'pass' for it in results)}/{len(results)}",
        *(", ".join(it) for it in links.values()),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="the JSON file that --memory-report wrote")
    found = json.loads(parser.parse_args().report.read_text(encoding="utf-8"))["reports"]
    reports = {report["test"].rpartition("/")[2]: report for report in found}
    if odd := reports.keys() ^ NOTES["stores"].keys():
        raise SystemExit(f"Not in both the report and tools/stores.toml: {', '.join(sorted(odd))}")
    text = "\n".join(page({test: reports[test] for test in NOTES["stores"]})) + "\n"
    (ROOT / "docs" / "stores.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
