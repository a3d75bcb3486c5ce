"""The figures in docs/benchmarks.md: what safety costs a user."""

from benchmarks import lineup
from benchmarks.lineup import CONTENDERS, REWRITES, STEPS
from benchmarks.pages import Section, table
from benchmarks.results import Results
from memory_dojo.bench.device import FLOOR
from memory_dojo.bench.timing import duration
from memory_dojo.bench.workloads import Workload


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
        saves = results.saves(workload)[name]
        return f"**{duration(saves.p50)}** ({duration(saves.p99)})"

    shown, first = [*STEPS, REWRITES[-1]], results.saves(STEPS[0])
    rows = [
        [name, first[name].facts["verdict"] or "not a store", *(cell(it, name) for it in shown)]
        for name in (FLOOR, *CONTENDERS)
    ]
    return table(["Store", "In a crash", *shown], rows)


def designs(results: Results) -> str:
    def listed(group: str) -> str:
        runs = results.groups[group].items()
        return "".join(f"\n- {name}: {duration(it.p50)}" for name, it in runs)

    return (
        f"A save of 1 KB, beside an artifact of 10 MB that is kept:\n{listed(lineup.ARTIFACT)}\n\n"
        f"Opening kata 11's log and reading its state, with:\n{listed(lineup.RESUME)}"
    )


SECTIONS: list[Section] = [machine, latency, designs]
