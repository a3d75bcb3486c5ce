"""Seeds repeat by a patch of Hypothesis. A release that moves its target must be noticed."""

import subprocess
import sys

import pytest

from memory_properties import rotating_episodes
from memory_properties._engine import hypothesis_internals as internals
from memory_reference.rotating_episodes import EpisodeLog

DRAW = """
import constants
from hypothesis import strategies as st
from memory_properties._engine.search import samples
print(samples(st.integers(0, 10**9), seed=0, count=400))
"""


def test_a_projects_constants_do_not_change_what_a_seed_draws(tmp_path):
    def drawn(source):
        (tmp_path / "constants.py").write_text(source)
        command = [sys.executable, "-B", "-c", DRAW]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    assert drawn("") == drawn("LUCKY = 123456789")
    assert internals.doubts_about_seeds() == []


@pytest.mark.parametrize("moved", ["_MODULE", "_HOOK"])
def test_after_a_rename_checks_go_on_and_the_report_says_what_is_lost(moved, monkeypatch):
    monkeypatch.setattr(internals, moved, getattr(internals, moved) + "_as_it_was")
    report = rotating_episodes.check(EpisodeLog, profile="quick")
    assert report.verdict == "pass"
    assert "a seed may give other examples" in str(report)
