"""The generated parts of the pages of figures follow from the samples."""

from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def page_for(monkeypatch):
    """Fills the pages in for a run in which everything takes 1 s, and `changes` say otherwise."""
    monkeypatch.syspath_prepend(ROOT)
    modules = ("costs", "lineup", "pages", "results", "targets")
    costs, lineup, pages, results, targets = (import_module(f"benchmarks.{it}") for it in modules)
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
        files = (ROOT / "docs" / it for it in ("benchmarks.md", "performance.md"))
        template = "".join(it.read_text(encoding="utf-8") for it in files)
        sections = [*costs.SECTIONS, *targets.SECTIONS]
        return pages.fill_in(template, sections, results.Results(groups, machine))

    return page


def test_a_run_replaces_every_outcome_of_the_last(page_for):
    page = page_for({})
    assert "missed" not in page
    assert page.count(" met |") == 29
    assert "| LMDB | safe | **2.00 s** (2.00 s) |" in page


@pytest.mark.parametrize(
    ("group", "name", "seconds", "row"),
    [
        (
            "1 KB, one field changed",
            "fast_checkpoints",
            1.16,
            "device floor | at most 1.15× | 1.16×",
        ),
        ("1 MB, a message added", "LMDB", 1.2, "LMDB | at most 0.8× | 0.83×"),
        ("1 MB, everything changed", "LMDB", 0.9, "LMDB | at most 1.05× | 1.11×"),
        ("10 MB, everything changed", "fast_checkpoints", 11, "11.00×"),
        ("check reset", "starter", 4.1, "3 reset"),
        ("crash states", "recovering", 2, "Crash states a second, recovering | 1,000"),
        ("event_log.append", "100", 1.3, "event_log.append"),
    ],
)
def test_a_figure_past_its_target_is_a_miss(page_for, group, name, seconds, row):
    (missed,) = [it for it in page_for({(group, name): seconds}).splitlines() if "missed" in it]
    assert row in missed
