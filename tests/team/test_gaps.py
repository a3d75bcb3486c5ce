"""Known gaps, and methods that are left out."""

import json
from pathlib import Path
from runpy import run_path

import pytest

from memory_properties import (
    atomic_checkpoints,
    consent_gating,
    conversation_window,
    event_log,
    key_scoping,
    preference_overwrite,
    reset,
    retention_expiry,
)
from memory_properties.models.talking import POSTCONDITIONS
from team.stores import Scoped, adapter, judge, methods, named

LEAK, MACHINE = "owners_never_see_each_other", "behaves_like_the_model"
WRONG = Path(__file__).parents[2] / "reference" / "wrong"


def scoping(factory, *names, gaps=(), **options):
    gaps = dict.fromkeys(gaps, "accepted")
    return judge(key_scoping, factory, *names, known_gaps=gaps, durable=False, **options)


class AcceptsNobody(Scoped):
    def entries(self, caller):
        return self.server.setdefault(self.owner(caller), {})


class ChokesOnNul(Scoped):
    def entries(self, caller):
        if "\0" in caller.app + caller.user:
            raise OSError("embedded null byte")
        return super().entries(caller)


class FoldsCase:
    def owner(self, caller):
        return caller.app, caller.user.lower()


def test_a_gap_makes_a_pass_and_keeps_its_reason_and_counterexample():
    report = scoping(AcceptsNobody, gaps=["refuses_an_empty_owner"])
    gap = report["refuses_an_empty_owner"]
    assert (report.verdict, gap.verdict, gap.reason) == ("pass", "known_gap", "accepted")
    assert "expected ValueError" in gap.detail


@pytest.mark.parametrize(
    ("store", "gap"),
    [(AcceptsNobody, "refuses_an_empty_owner"), (ChokesOnNul, "any_text_is_a_valid_id")],
)
def test_a_gap_leaves_leak_detection_on(store, gap):
    leaky = type("Leaky", (FoldsCase, store), {})
    assert scoping(store, gap, LEAK, MACHINE, gaps=[gap]).verdict == "pass"
    result = scoping(leaky, LEAK, gaps=[gap])[LEAK]
    assert result.verdict == "fail"
    assert "expected [" in result.detail


def test_a_gap_that_has_been_fixed_is_an_error():
    result = scoping(Scoped, "refuses_an_empty_owner", gaps=["refuses_an_empty_owner"]).properties
    assert result[0].verdict == "error"
    assert "Remove it from known_gaps" in result[0].detail


def test_a_property_that_a_stray_write_stops_can_be_a_gap_too(tmp_path):
    class Store(Scoped):
        def forget(self, caller):
            if caller.user == "_":
                (tmp_path / "log").touch()
            super().forget(caller)

    laws = ("forget_removes_only_its_owner", "stays_inside_its_directory")
    assert named(scoping(Store, laws[0], gaps=laws), "known_gap") == {laws[0]}


@pytest.mark.slow
def test_gapping_what_fails_passes_with_every_seed():
    """Other properties draw awkward values too, and must not fail for them now and then."""

    class DropsWhatIsNotAscii(Scoped):
        def put(self, caller, key, value):
            text = json.dumps(value, ensure_ascii=False).encode("ascii", "ignore")
            super().put(caller, key, json.loads(text.replace(b"\\u0000", b"")))

    laws = ("a_put_replaces_the_whole_value", "any_json_survives", "values_are_copied", MACHINE)
    for seed in range(4):
        report = scoping(DropsWhatIsNotAscii, *laws, seed=seed, examples=25)
        assert named(report, "fail") == {"any_json_survives"}
        assert scoping(
            DropsWhatIsNotAscii, *laws, gaps=["any_json_survives"], seed=seed, examples=25
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kata", "method"),
    [
        (kata, method)
        for kata in (preference_overwrite, reset, consent_gating, retention_expiry)
        for method in methods(kata)
    ],
    ids=lambda it: getattr(it, "__name__", it).rpartition(".")[2],
)
def test_a_missing_method_fails_nothing_and_is_named(kata, method):
    report = judge(kata, adapter(kata, without=[method]))
    unjudged = [result for result in report.properties if result.verdict != "pass"]
    assert report.verdict == "cannot_check"
    assert {result.obstacle for result in unjudged} == {"method"}
    assert all(repr(method) in result.detail for result in unjudged)


def test_a_leak_is_found_without_get_and_forget():
    store = type("Store", (FoldsCase, Scoped), {"get": None, "forget": None})
    assert named(scoping(store, LEAK), "fail") == {LEAK}


def test_a_store_that_cannot_be_read_does_not_pass():
    result = scoping(type("Store", (Scoped,), {"get": None, "keys": None}), LEAK)[LEAK]
    assert (result.verdict, result.obstacle) == ("cannot_check", "method")


def test_a_misspelt_method_is_pointed_out():
    store = type("Store", (Scoped,), {"forget": None, "forgett": Scoped.forget})
    detail = scoping(store, "forget_removes_only_its_owner").properties[0].detail
    assert "Is 'forgett' meant to be 'forget'?" in detail


def test_a_method_of_the_protocol_is_not_taken_for_a_misspelling_and_can_be_left_out():
    store, law = adapter(reset, without=["set", "get"]), "reads_back_what_was_set"
    detail = judge(reset, store, law)[law].detail
    assert "meant to be" not in detail
    assert f'known_gaps={{"{law}": "why"}}' in detail
    assert judge(reset, store, known_gaps={law: "why"}).verdict == "pass"


def test_a_pass_says_which_method_it_went_without():
    report = scoping(type("Store", (Scoped,), {"forget": None}), "holds_hundreds_of_keys")
    assert report.to_dict()["properties"][0]["without"] == ["forget"]
    assert "✓ holds_hundreds_of_keys (not checked with forget)" in str(report)


@pytest.mark.parametrize(
    ("kata", "options"),
    [(reset, {}), (reset, {"rejects": (Exception,)}), (preference_overwrite, {"level": "safety"})],
)
def test_a_factory_that_opens_no_store_is_an_error_whatever_the_gaps(kata, options):
    def factory(*args):
        raise ImportError("no driver")

    report = judge(kata, factory, known_gaps={"values_are_copied": "accepted"}, **options)
    assert {result.verdict for result in report.properties} == {"error"}
    assert str(report).count("cannot open an empty store") == 1


def test_a_gap_says_what_it_hides_and_the_narrow_way_hides_nothing():
    class Wildcard(Scoped):
        def keys(self, caller):
            everyone = [key for it in self.server.values() for key in it]
            return everyone if caller.user == "*" else super().keys(caller)

    class Gateway:
        def entries(self, caller):
            if caller.user == "*":
                raise PermissionError
            return super().entries(caller)

        def keys(self, caller):
            self.entries(caller)
            return super().keys(caller)

    report = scoping(Wildcard, LEAK, gaps=[LEAK])
    assert f"The gap on {LEAK} hides any new fault" in str(report)
    for bases, verdict in (((), "pass"), ((FoldsCase,), "fail")):
        store = type("Store", (Gateway, *bases, Wildcard), {})
        assert scoping(store, LEAK, rejects=(PermissionError,)).verdict == verdict


@pytest.mark.parametrize("kata", [atomic_checkpoints, event_log], ids=["checkpoints", "log"])
def test_a_store_that_is_not_durable_has_no_laws_about_files_and_keeps_its_gaps(kata):
    law = "crash_at_any_point_keeps_state_consistent"
    report = judge(kata, adapter(kata), durable=False, known_gaps={law: "in memory"})
    assert report.verdict == "pass"
    assert law not in [result.name for result in report.properties]
    assert any(note.startswith("Left out") and law in note for note in report.notes)


@pytest.mark.slow
@pytest.mark.parametrize(
    "mistake",
    [
        "trims_the_system_message",
        "rewrites_arguments",
        "steps_over_one_result",
        "budget_beats_the_latest_turn",
        "system_message_is_free",
        "exactly_full_does_not_fit",
    ],
)
def test_each_rule_of_a_window_can_be_waived_alone(mistake):
    wrong = run_path(str(WRONG / "conversation_window" / f"{mistake}.py"))
    gap = wrong["CAUGHT_BY"]
    laws = [*POSTCONDITIONS, MACHINE]
    report = judge(conversation_window, wrong["Conversation"], *laws, known_gaps={gap: "accepted"})
    assert gap in POSTCONDITIONS
    assert named(report, "pass") == set(laws) - {gap}
