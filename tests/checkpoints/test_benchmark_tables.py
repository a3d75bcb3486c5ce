"""The generated part of docs/benchmarks.md follows from the samples."""

from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def page_for(monkeypatch):
    """Fills the page in for a run in which everything takes 1 s, and `changes` say otherwise."""
    monkeypatch.syspath_prepend(ROOT)
    lineup, results, tables = (
        import_module(f"benchmarks.{name}") for name in ("lineup", "results", "tables")
    )
    names = {
        **{
            str(it): ["device floor", lineup.BARE, *lineup.CONTENDERS]
            for it in lineup.ALL_WORKLOADS
        },
        **{f"{it}: stages": lineup.STAGES for it in lineup.ALL_WORKLOADS},
        **{it: [it] for it in (lineup.HELP, lineup.ARTIFACT, lineup.RESUME)},
        **dict.fromkeys(["event_log.append", "large_artifacts.save"], ("10", "100")),
        lineup.CRASH_STATES: [lineup.RECOVERING, lineup.WHOLE_PROPERTIES],
        "check reset": [lineup.BASELINE, "reference", "starter"],
    }
    facts = {"verdict": "safe", "kata": "reset", "number": 3, "peak": 1e8, "states": 2_000}
    facts["imports_hypothesis"] = False
    machine = {"cpu": {}, "system": "Linux", "release": "6", "python_version": "3.11"}
    machine |= {"file_system": "ext4", "memory_backed": False, "load": 0}

    def page(changes):
        def measured(group, name):
            usual = 2 if name in lineup.PEERS else 1
            return results.Measured([changes.get((group, name), usual)], facts)

        groups = {group: {name: measured(group, name) for name in names[group]} for group in names}
        template = (ROOT / "docs" / "benchmarks.md").read_text(encoding="utf-8")
        return tables.fill_in(template, results.Results(groups, machine))

    return page


def test_a_run_replaces_every_outcome_of_the_last(page_for):
    page = page_for({})
    assert "missed" not in page
    assert page.count(" met |") == 25


@pytest.mark.parametrize(
    ("group", "name", "seconds", "row"),
    [
        (
            "1 KB, one field changed",
            "fast_checkpoints",
            1.16,
            "device floor | at most 1.15× | 1.16×",
        ),
        ("1 MB, everything changed", "LMDB", 1.2, "LMDB | at most 0.8× | 0.83×"),
        ("10 MB, everything changed", "fast_checkpoints", 11, "11.00×"),
        ("check reset", "starter", 4.1, "3 reset"),
        ("crash states", "recovering", 2, "Crash states a second, recovering | 1,000"),
        ("event_log.append", "100", 1.3, "event_log.append"),
    ],
)
def test_a_figure_past_its_target_is_a_miss(page_for, group, name, seconds, row):
    (missed,) = [it for it in page_for({(group, name): seconds}).splitlines() if "missed" in it]
    assert row in missed
