"""What `kata bench` found, as data and as a table."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from memory_dojo.bench.device import FLOOR, file_system
from memory_dojo.bench.measure import BUILT_IN, SOLUTION, measure
from memory_dojo.bench.timing import duration, percentile
from memory_dojo.bench.verdicts import SAFE, SAFE_IF_ATOMIC, UNKNOWN, crash_verdict
from memory_dojo.bench.workloads import WORKLOADS
from memory_dojo.display import Line

FORMAT = 1
STYLES = {None: "", SAFE: "", SAFE_IF_ATOMIC: "yellow", UNKNOWN: "yellow"}  # Any other is red.


def run_bench(solution: Path | None, directory: Path, seconds: float) -> dict[str, Any]:
    """The object that `kata bench --json` prints."""
    timings = measure(solution, directory, seconds)
    files = {name: Path(str(module.__file__)) for name, module in BUILT_IN.items()}
    if solution:
        files[SOLUTION] = solution
    verdicts = {name: crash_verdict(path) for name, path in files.items()}
    notes = [f"{name}: {verdict.reason}" for name, verdict in verdicts.items() if verdict.reason]
    if not all(map(find_spec, ("orjson", "ormsgpack", "xxhash"))):
        notes.append("fast_checkpoints ran without its extra. Install memory-katas[fast].")
    return {
        "format": FORMAT,
        "file_system": file_system(directory),
        "results": [
            {
                "size": workload.size,
                "changed": workload.changed,
                "contender": name,
                "saves": len(samples),
                "p50": percentile(samples, 50),
                "p99": percentile(samples, 99),
                "ratio": percentile(samples, 50) / percentile(timing[FLOOR], 50),
                "verdict": verdicts[name].words if name in verdicts else None,
            }
            for workload, timing in zip(WORKLOADS, timings, strict=True)
            for name, samples in timing.items()
        ],
        "notes": notes,
    }


def table(found: dict[str, Any]) -> Iterator[Line]:
    for workload in WORKLOADS:
        yield f"{workload!s:<26}{'p50':>8}{'p99':>9}{'× floor':>9}  in a crash", "bold"
        for row in found["results"]:
            if (row["size"], row["changed"]) == (workload.size, workload.changed):
                p50, p99 = (duration(row[key]).replace("µ", "u") for key in ("p50", "p99"))
                figures = f"{p50:>8}{p99:>9}{row['ratio']:>9.2f}"
                style = STYLES.get(row["verdict"], "red")
                yield f"  {row['contender']:<24}{figures}  {row['verdict'] or ''}".rstrip(), style
        yield "", ""
    yield "The floor writes and syncs ready bytes, and keeps no state safe.", "dim"
    yield "The verdicts cover crashes only. `kata check 8` judges the whole contract.", "dim"
    for note in found["notes"]:
        yield note, "yellow"
