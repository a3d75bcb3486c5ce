"""The drill as one page. It holds no rule: every run that it can show is worked out here."""

import json
from dataclasses import asdict, replace
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any

from memory_dojo.drill.scenario import KeyedBy, Policy, Returning, Scenario
from memory_dojo.drill.simulation import OWNER, SAID, VERDICTS, simulate, still_there
from memory_properties import UsageError

LONGEST = 365
SIGNATURE = b'<meta name="generator" content="kata drill">'


def write_page(path: Path, start: Scenario) -> None:
    if max(start.days, start.retention) > LONGEST:
        raise UsageError(f"On the page, --days and --retention go up to {LONGEST}.")
    try:
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                if SIGNATURE not in file.read(1024):
                    raise UsageError(f"{path} exists and is not a drill page. Choose another name.")
        path.write_text(_render(start), encoding="utf-8")
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from None


def _render(start: Scenario) -> str:
    def part(name: str) -> str:
        return (files("memory_dojo.drill") / name).read_text(encoding="utf-8")

    data = json.dumps(_data(start), separators=(",", ":")).replace("<", "\\u003c")
    page = part("page.html").replace("/* style */", part("page.css"))
    return page.replace("/* script */", part("page.js")).replace("/* data */", data)


def _data(start: Scenario) -> dict[str, Any]:
    """The two periods change a run only by whether an item lasts, so two runs cover them all."""
    runs = {}
    for policy, approve, keyed_by, returning in product(Policy, (False, True), KeyedBy, Returning):
        scenario = Scenario(policy, approve, keyed_by, returning, retention=1)
        for days in (0, LONGEST):
            [lasts] = still_there(scenario.retention, [days])
            outcome = simulate(replace(scenario, days=days))
            name = f"{policy} {approve:d} {keyed_by} {returning} {lasts:d}"
            runs[name] = outcome.to_dict(days="{days}", retention="{retention}")
    # For each retention, a number in hex whose nth bit says whether an item lasts n days.
    lasting = {
        retention: hex(sum(there << day for day, there in enumerate(row)))
        for retention in range(1, LONGEST + 1)
        for row in [still_there(retention, range(LONGEST + 1))]
    }
    return {
        "start": asdict(start),
        "longest": LONGEST,
        "owner": OWNER,
        "said": SAID,
        "verdicts": VERDICTS,
        "runs": runs,
        "lasting": lasting,
    }
