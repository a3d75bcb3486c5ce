"""Every figure in docs/benchmarks.md, and whether each target is met."""

import re
from collections.abc import Callable, Iterable, Sequence

from benchmarks import lineup
from benchmarks.lineup import (
    ALL_WORKLOADS,
    BARE,
    BASELINE,
    CONTENDERS,
    LARGEST,
    STAGES,
    TUNED,
    UNCHECKED,
)
from benchmarks.results import Results
from memory_dojo.bench.device import FLOOR
from memory_dojo.bench.timing import duration
from memory_dojo.bench.workloads import EVERYTHING, WORKLOADS, Workload

OVER_FLOOR_AT_1_KB = 1.15
OF_FASTEST_PEER = 0.8
OVER_BASELINE = 10
TIGHTER = {1: 4, 2: 4, 3: 4, 6: 4, 7: 4, 15: 6, 16: 6}  # By the kata's number.
#: For a pass and for a failure: 8 and 3 seconds, where the baseline takes half a second.
WITH_RACES = {17: (16, 6), 18: (16, 6)}
STATES_A_SECOND = 2_000
PEAK_MB = 300
GROWTH_WITH_HISTORY = 1.25  # No growth, with room for noise.

Row = Sequence[object]


def machine(results: Results) -> str:
    info = results.machine
    cpu = info["cpu"]
    text = (
        f"Measured on {cpu.get('brand_raw', 'an unknown processor')} with {cpu.get('count')} "
        f"cores, {info['system']} {info['release'].split('-')[0]}, "
        f"{info['file_system'] or 'an unknown file system'}, Python {info['python_version']}."
    )
    if info["load"] > cpu.get("count", 1):
        text += f" **The machine was busy (load {info['load']:.0f}), so these figures are noisy.**"
    if info["memory_backed"]:
        text += " **The folder was memory-backed, so these times say nothing about a disk.**"
    return text


def latency(results: Results) -> str:
    def cell(workload: Workload, name: str) -> str:
        saves, ratio = results.saves(workload)[name], results.over_floor(workload, name)
        return f"**{ratio:.2f}×**<br>{duration(saves.p50)}<br>{duration(saves.p99)}"

    first = results.saves(WORKLOADS[0])
    rows = [
        [name, first[name].facts["verdict"] or "not a store"]
        + [cell(workload, name) for workload in ALL_WORKLOADS]
        for name in (FLOOR, *CONTENDERS)
    ]
    counts = [f"{len(results.saves(workload)[FLOOR].samples):,}" for workload in ALL_WORKLOADS]
    heads = [f"{workload.size}<br>{workload.changed}" for workload in ALL_WORKLOADS]
    return _table(["Contender", "In a crash", *heads], [*rows, ["saves timed", "", *counts]])


def latency_targets(results: Results) -> str:
    def row(workload: Workload, against: str, base: Callable[[str], float], limit: float) -> Row:
        ratios = [results.saves(workload)[it].p50 / base(it) for it in (TUNED, UNCHECKED)]
        cells = [f"{ratio:.2f}×, {_outcome(ratio <= limit)}" for ratio in ratios]
        return workload, against, f"at most {limit:g}×", *cells

    def beside(workload: Workload, other: str, limit: float) -> Row:
        return row(workload, other, lambda _: results.saves(workload)[other].p50, limit)

    tenth = results.saves(Workload("1 MB", EVERYTHING))
    floor_growth = results.saves(LARGEST)[FLOOR].p50 / tenth[FLOOR].p50
    itself = f"itself at 1 MB (the floor grows {floor_growth:.1f}×)"
    rows = [
        *(beside(it, FLOOR, OVER_FLOOR_AT_1_KB) for it in WORKLOADS if it.size == "1 KB"),
        *(beside(it, results.fastest_peer(it), OF_FASTEST_PEER) for it in WORKLOADS),
        row(LARGEST, itself, lambda name: tenth[name].p50, 10),
    ]
    return _table(["State", "Against", "Target", "By default", "Unchecked"], rows)


def stages(results: Results) -> str:
    rows = [
        [workload.size]
        + [duration(results.groups[f"{workload}: stages"][stage].p50) for stage in STAGES]
        + [f"{results.over_floor(workload, name):.2f}×" for name in (BARE, UNCHECKED, TUNED)]
        + [f"{OF_FASTEST_PEER * results.over_floor(workload, results.fastest_peer(workload)):.2f}×"]
        for workload in ALL_WORKLOADS
        if workload.changed == EVERYTHING
    ]
    wholes = [BARE.capitalize(), "Unchecked", "By default", "20% ahead of the peers"]
    return _table(["State", *map(str.capitalize, STAGES), *wholes], rows)


def check_speed(results: Results) -> str:
    rows = []
    for runs in results.checks():
        facts, baseline = runs["reference"].facts, runs[BASELINE].p50
        limit = TIGHTER.get(facts["number"], OVER_BASELINE)
        limits = WITH_RACES.get(facts["number"], (limit, limit))
        times = [runs[name].p50 for name in ("reference", "starter")]
        cells = [f"{duration(each)} ({each / baseline:.1f}×)" for each in times]
        outcome = _outcome(
            all(it <= most * baseline for it, most in zip(times, limits, strict=True))
        )
        name = f"{facts['number']} {facts['kata']}"
        target = " and ".join(f"{it}×" for it in dict.fromkeys(limits))
        rows.append([name, duration(baseline), *cells, f"at most {target}", outcome])
    return _table(["Kata", "Baseline", "Reference", "Starter", "Target", "Result"], rows)


def check_targets(results: Results) -> str:
    def crash_rate(name: str) -> Row:
        crashes = results.groups[lineup.CRASH_STATES][name]
        rate = crashes.facts["states"] / crashes.p50
        return (
            f"Crash states a second, {name}",
            f"{rate:,.0f} ({crashes.facts['states']:,} in {duration(crashes.p50)})",
            f"at least {STATES_A_SECOND:,}",
            _outcome(rate >= STATES_A_SECOND),
        )

    hungriest = max(
        (run.facts for runs in results.checks() for run in runs.values()), key=lambda it: it["peak"]
    )
    peak = hungriest["peak"] / 1e6
    help_ = results.groups[lineup.HELP][lineup.HELP]
    imports = help_.facts["imports_hypothesis"]
    rows = [
        crash_rate(lineup.RECOVERING),
        crash_rate(lineup.WHOLE_PROPERTIES),
        [
            "Peak memory",
            f"{peak:.0f} MB ({hungriest['kata']})",
            f"under {PEAK_MB} MB",
            _outcome(peak < PEAK_MB),
        ],
        [
            "`kata --help`",
            f"{duration(help_.p50)}, {'with' if imports else 'without'} Hypothesis",
            "without Hypothesis",
            _outcome(not imports),
        ],
    ]
    return _table(["", "Measured", "Target", "Result"], rows)


def artifact(results: Results) -> str:
    return _compared(results, lineup.ARTIFACT, "The artifact is kept")


def resume(results: Results) -> str:
    return _compared(results, lineup.RESUME, "The log holds")


def history(results: Results) -> str:
    rows = []
    for call in ("event_log.append", "large_artifacts.save"):
        short, long = results.groups[call].items()
        cells = [f"{duration(measured.p50)} after {calls}" for calls, measured in (short, long)]
        rows.append(
            [f"`{call}`", *cells, *_at_most(long[1].p50 / short[1].p50, GROWTH_WITH_HISTORY)]
        )
    return _table(["Call", "Short history", "Long history", "Growth", "Target", "Result"], rows)


SECTIONS: list[Callable[[Results], str]] = [
    *(machine, latency, latency_targets, stages),
    *(check_speed, check_targets, artifact, resume, history),
]


def fill_in(page: str, results: Results) -> str:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->`, for every section."""
    for section in SECTIONS:
        start, end = f"<!-- {section.__name__} -->", f"<!-- /{section.__name__} -->"
        if not (old := re.search(f"{start}.*?{end}", page, re.DOTALL)):
            raise ValueError(f"The page lacks {start} or {end}.")
        page = page.replace(old[0], f"{start}\n\n{section(results)}\n\n{end}")
    return page


def _compared(results: Results, group: str, title: str) -> str:
    runs = results.groups[group]
    first = next(iter(runs.values())).p50
    rows = [[name, duration(it.p50), f"{it.p50 / first:,.1f}×"] for name, it in runs.items()]
    return _table([title, "p50", "Against the first"], rows)


def _at_most(ratio: float, limit: float) -> Row:
    return f"{ratio:.2f}×", f"at most {limit:g}×", _outcome(ratio <= limit)


def _outcome(met: bool) -> str:
    return "met" if met else "**missed**"


def _table(heads: Row, rows: Iterable[Row]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
