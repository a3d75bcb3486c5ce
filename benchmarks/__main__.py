"""Run all the benchmarks, and write their tables and chart into the docs."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks import costs, targets
from benchmarks.chart import draw
from benchmarks.pages import fill_in
from benchmarks.results import Results
from memory_dojo.bench.device import memory_warning

ROOT = Path(__file__).parent.parent
PAGES = {"benchmarks.md": costs.SECTIONS, "performance.md": targets.SECTIONS}
CHART = "write-latency.svg"
RESULTS = ROOT / ".benchmarks" / "latest.json"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--dir", type=Path, default=Path(), help="a folder on the device to measure"
    )
    parser.add_argument("--effort", type=float, default=1.0, help="scales the number of rounds")
    parser.add_argument("--output", type=Path, default=ROOT / "docs", help="where the pages go")
    parser.add_argument("--redraw", action="store_true", help="use the last run's samples")
    options = parser.parse_args()
    if not options.dir.is_dir():
        parser.error(f"there is no folder {options.dir}")
    if options.redraw and not RESULTS.exists():
        parser.error("there is no earlier run to redraw")
    if warning := memory_warning(options.dir):
        print(warning, file=sys.stderr)
    if not options.redraw and (status := run(options.dir.resolve(), options.effort)):
        return status
    results = Results.read(RESULTS)
    options.output.mkdir(parents=True, exist_ok=True)
    draw(results, options.output / CHART)
    for name, sections in PAGES.items():
        page = fill_in((ROOT / "docs" / name).read_text(encoding="utf-8"), sections, results)
        (options.output / name).write_text(page, encoding="utf-8")
        missed = [line for line in page.splitlines() if "**missed**" in line]
        print(f"Wrote {options.output / name}.", *missed, sep="\n")
    return 0


def run(directory: Path, effort: float) -> int:
    """The last results are replaced only by those of a run that passes."""
    draft = RESULTS.with_name("unfinished.json")
    draft.parent.mkdir(exist_ok=True)
    arguments = [f"--dir={directory}", f"--effort={effort}", f"--benchmark-json={draft}"]
    command = [sys.executable, "-m", "pytest", "benchmarks", "-q", "--benchmark-quiet", *arguments]
    status = subprocess.run(command, cwd=ROOT).returncode
    if status == 0:
        draft.replace(RESULTS)
    return status


if __name__ == "__main__":
    sys.exit(main())
