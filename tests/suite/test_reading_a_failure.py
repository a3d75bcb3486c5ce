"""What a counterexample looks like, and what generated input may be."""

import json
import re
import runpy
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings

from memory_dojo.catalog import find_kata, shipped
from memory_properties import atomic_checkpoints, key_scoping, rotating_episodes, strategies
from memory_properties._base.display import folded, show, show_mismatch
from memory_properties._base.values import same
from memory_properties.crash.timeline import KILLED, STILL_THERE
from memory_reference.atomic_checkpoints import Checkpointer
from memory_reference.key_scoping import ScopedStore
from memory_reference.rotating_episodes import EpisodeLog
from team.stores import judge


def test_a_long_pinned_script_is_cut_to_the_ids_that_collide():
    class Folding(ScopedStore):
        def _owner(self, caller):
            return super()._owner(caller).casefold()

    result = key_scoping.check(Folding, profile="quick", seed=0)["owners_never_see_each_other"]
    assert len(set(re.findall(r'user="(.*?)"', result.detail))) == 2


def test_a_bug_that_no_script_pins_is_found_and_shrunk_by_the_state_machine():
    class Odd(EpisodeLog):
        asked = False

        def recent(self, limit=None):
            self.asked = self.asked or limit == 7
            return super().recent(limit)

        def record(self, question):
            if not self.asked:
                super().record(question)

    # Which seeds find it depends on the release of Hypothesis.
    reports = (rotating_episodes.check(Odd, seed=seed) for seed in range(20))
    report = next(it for it in reports if it["behaves_like_the_model"].verdict == "fail")
    assert [it.name for it in report.failures if not it.follows_from] == ["behaves_like_the_model"]
    calls = re.findall(r"store\.(\w+\(\d*)", report.failures[0].detail)
    assert calls == ["recent(7", "record(", "recent("]


@pytest.mark.parametrize(
    ("a", "b"), [(1, True), (1, 1.0), (0, False), ([1], [True]), ({"a": 0}, {"a": 0.0}), ([], ())]
)
def test_values_that_python_calls_equal_differ_as_json(a, b):
    assert same(a, a)
    assert not same(a, b)
    assert not same(b, a)


def test_a_timeline_names_no_line_of_the_checker():
    class Overwrites(Checkpointer):
        def save(self, state):
            with open(self._path, "w") as file:
                file.write(json.dumps(state))

    report = judge(atomic_checkpoints, Overwrites, "failed_writes_are_never_acknowledged")
    assert set(re.findall(r"(\w+\.py):\d", report.failures[0].detail)) == {Path(__file__).name}


def test_an_escape_names_the_directory_and_not_its_random_path():
    class Mirror(ScopedStore):
        def __init__(self, directory):
            Path(f"{directory}.bak").touch()

    detail = judge(key_scoping, Mirror, "stays_inside_its_directory").failures[0].detail
    assert "'directory.bak'" in detail


def test_order_and_the_sign_of_zero_mean_nothing():
    assert same({"a": 0.0, "b": 1}, {"b": 1, "a": -0.0})


def test_ids_that_look_alike_are_shown_differently():
    shown = [show(text) for text in strategies.LOOKALIKES]
    assert len(set(shown)) == len(shown)
    assert all(text.isprintable() for text in shown)
    assert show("e\u0301") == '"e\\u0301"'


def test_a_difference_beyond_what_is_shown_is_pointed_at():
    expected = [{"n": number} for number in range(200)]
    assert 'at [100]: expected {"n": 100}    got nothing' in show_mismatch(expected[:100], expected)


def test_a_long_transcript_keeps_its_start_and_end():
    lines = folded(["store = S()", *(f"store.set({n})" for n in range(300)), "store.reset()"])
    assert lines[:2] == ["store = S()", "store.set(0)"]
    assert lines[3:] == ["… 297 more like these", "store.set(299)", "store.reset()"]


@settings(max_examples=200, deadline=None, database=None)
@given(strategies.texts, strategies.id_families())
def test_generated_text_is_valid_and_cannot_lead_out_of_the_sandbox(text, family):
    for each in (text, *family, *strategies.AWKWARD_TEXT, *strategies.LOOKALIKES):
        assert len(each) <= 200
        assert each.count("..") <= 2
        assert not re.match(r"[/\\~]|.:", each)
        each.encode()


def story_of(kata, wrong):
    kata = find_kata(kata)
    names = runpy.run_path(str(shipped("reference/wrong") / kata.name / f"{wrong}.py"))
    return (
        judge(
            import_module(f"memory_properties.{kata.name}"), names[kata.entry], names["CAUGHT_BY"]
        )
        .failures[0]
        .detail
    )


def test_a_kill_is_not_blamed_for_what_a_later_power_loss_takes():
    story = story_of("idempotent_retries", "trusts_unsynced_records")
    before, after = story.split(KILLED, 1)
    assert "the power loss below takes it" in before
    assert "lost" not in before
    assert after.split("\n")[1].strip() == STILL_THERE


def test_a_torn_write_says_that_its_gap_reads_back_as_nuls():
    assert "back as NULs" in story_of("event_log", "newline_means_whole")
