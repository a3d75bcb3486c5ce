"""The chart of write latency: a panel a workload, and a bar a contender, coloured by verdict."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from benchmarks.lineup import CONTENDERS, REWRITES, STEPS, TUNED
from benchmarks.results import Results
from memory_dojo.bench.device import FLOOR
from memory_dojo.bench.timing import duration

# Colour and hatching both, so that the verdicts can be told apart without colour.
STYLES = {
    "safe": ("#0072b2", ""),
    "safe if sectors are atomic": ("#56b4e9", "--"),
    "can lose saves": ("#e69f00", ".."),
    "can corrupt": ("#d55e00", "//"),
    "not checked": ("#999999", "xx"),
}


def draw(results: Results, path: Path) -> None:
    first = results.saves(STEPS[-1])
    names = sorted(CONTENDERS, key=lambda name: first[name].p50)
    verdicts = [first[name].facts["verdict"] for name in names]
    colours, hatches = zip(*(STYLES[verdict] for verdict in verdicts), strict=True)
    figure = Figure(figsize=(10, 6.8), layout="constrained")
    panels = figure.subplots(2, 3, sharey=True).flatten()
    for panel, workload in zip(panels, [*STEPS, *REWRITES], strict=True):
        ratios = [results.over_floor(workload, name) for name in names]
        bars = panel.barh(names, ratios, color=colours, hatch=hatches, edgecolor="white")
        panel.bar_label(bars, fmt="%.2f", padding=3, fontsize=9, bbox={"color": "white", "pad": 0})
        panel.axvline(1, color="#333333", linewidth=0.8, linestyle="--", zorder=0.5)
        floor = duration(results.saves(workload)[FLOOR].p50)
        panel.set_title(f"{workload}\nfloor: {floor}", fontsize=10, loc="left")
        panel.set_xlim(0, 1.2 * max(1, *ratios))
        panel.spines[["top", "right"]].set_visible(False)
        panel.tick_params(axis="y", length=0)
        for label in panel.get_yticklabels():
            label.set_fontweight("bold" if label.get_text().startswith(TUNED) else "normal")
    panels[0].invert_yaxis()
    figure.supxlabel(
        "Median time of a save, in multiples of the device floor (dashed). Shorter is better.",
        fontsize=10,
    )
    legend = [
        Patch(facecolor=colour, hatch=hatch, edgecolor="white", label=verdict)
        for verdict, (colour, hatch) in STYLES.items()
        if verdict in verdicts
    ]
    figure.legend(handles=legend, loc="outside upper center", ncols=4, frameon=False)
    with matplotlib.rc_context({"svg.hashsalt": "latency"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
