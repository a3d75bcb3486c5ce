"""Known gaps, and methods that are left out."""

import json

import pytest

from memory_properties import (
    consent_gating,
    key_scoping,
    preference_overwrite,
    reset,
    retention_expiry,
)
from team.stores import Scoped, adapter, judge, methods, named

LEAK, MACHINE = "owners_never_see_each_other", "behaves_like_the_model"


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
