"""The figures in docs/performance.md, and whether each target is met."""

from collections.abc import Callable

from benchmarks import lineup
from benchmarks.lineup import BARE, BASELINE, LARGEST, REWRITES, STAGES, TUNED, UNCHECKED
from benchmarks.pages import Row, Section, table
from benchmarks.results import Results
from memory_dojo.bench.device import FLOOR
from memory_dojo.bench.timing import duration
from memory_dojo.bench.workloads import EVERYTHING, WORKLOADS, Workload

OVER_FLOOR_AT_1_KB = 1.15
OF_FASTEST_PEER = 0.8
WHOLE_MEGABYTE, LEVEL = Workload("1 MB", EVERYTHING), 1.05  # With room for noise.
OVER_BASELINE = 10
TIGHTER = {1: 4, 2: 4, 3: 4, 6: 4, 7: 4, 15: 6, 16: 6}  # By the kata's number.
#: For a pass and for a failure: 8 and 3 seconds, where the baseline takes half a second.
WITH_RACES = {17: (16, 6), 18: (16, 6)}
STATES_A_SECOND = 2_000
PEAK_MB = 300
GROWTH_WITH_HISTORY = 1.25  # No growth, with room for noise.


def latency_targets(results: Results) -> str:
    def row(workload: Workload, against: str, base: Callable[[str], float], limit: float) -> Row:
        ratios = [results.saves(workload)[it].p50 / base(it) for it in (TUNED, UNCHECKED)]
        cells = [f"{ratio:.2f}×, {_outcome(ratio <= limit)}" for ratio in ratios]
        return workload, against, f"at most {limit:g}×", *cells

    def beside(workload: Workload, other: str, limit: float) -> Row:
        return row(workload, other, lambda _: results.saves(workload)[other].p50, limit)

    of_peer = {**dict.fromkeys(WORKLOADS, OF_FASTEST_PEER), WHOLE_MEGABYTE: LEVEL}
    tenth = results.saves(WHOLE_MEGABYTE)
    floor_growth = results.saves(LARGEST)[FLOOR].p50 / tenth[FLOOR].p50
    itself = f"itself at 1 MB (the floor grows {floor_growth:.1f}×)"
    rows = [
        *(beside(it, FLOOR, OVER_FLOOR_AT_1_KB) for it in WORKLOADS if it.size == "1 KB"),
        *(beside(it, results.fastest_peer(it), limit) for it, limit in of_peer.items()),
        row(LARGEST, itself, lambda name: tenth[name].p50, 10),
    ]
    return table(["State", "Against", "Target", "By default", "Unchecked"], rows)


def stages(results: Results) -> str:
    def fastest_peer(workload: Workload) -> float:
        return results.saves(workload)[results.fastest_peer(workload)].p50

    rows = [
        [workload.size]
        + [duration(results.groups[f"{workload}: stages"][stage].p50) for stage in STAGES]
        + [f"{results.saves(workload)[BARE].p50 / fastest_peer(workload):.2f}×"]
        for workload in (*REWRITES, LARGEST)
    ]
    return table(["State", *map(str.capitalize, STAGES), "The bound"], rows)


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
    return table(["Kata", "Baseline", "Reference", "Starter", "Target", "Result"], rows)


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
    return table(["", "Measured", "Target", "Result"], rows)


def history(results: Results) -> str:
    rows = []
    for call in ("event_log.append", "large_artifacts.save"):
        short, long = results.groups[call].items()
        cells = [f"{duration(measured.p50)} after {calls}" for calls, measured in (short, long)]
        rows.append(
            [f"`{call}`", *cells, *_at_most(long[1].p50 / short[1].p50, GROWTH_WITH_HISTORY)]
        )
    return table(["Call", "Short history", "Long history", "Growth", "Target", "Result"], rows)


def _at_most(ratio: float, limit: float) -> Row:
    return f"{ratio:.2f}×", f"at most {limit:g}×", _outcome(ratio <= limit)


def _outcome(met: bool) -> str:
    return "met" if met else "**missed**"


SECTIONS: list[Section] = [latency_targets, stages, check_speed, check_targets, history]
