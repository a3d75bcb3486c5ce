"""One cause is shown as one failure, and its transcript stands alone."""

from functools import partial

import pytest

from memory_properties import Report, Result, key_scoping, reset
from memory_properties._base.report import by_cause
from team.stores import Scoped, Session, judge, named, reference


def roots(report):
    return {root.name for root, _ in by_cause(report.properties) if root.verdict == "fail"}


def test_what_follows_from_a_reopening_bug_is_folded_under_it():
    report = judge(key_scoping, Scoped)  # It keeps nothing on disk.
    assert roots(report) == {"survives_reopening"}
    assert {"instances_share_nothing", "values_are_copied"} <= named(report, "fail")
    assert report.to_dict()["properties"][2]["follows_from"] == "survives_reopening"
    text = str(report)
    assert text.count("✗") == 1
    assert "instances_share_nothing" in text and "kept on the class" not in text


def test_a_second_fault_is_not_folded_and_gets_a_counterexample_of_its_own():
    class AlsoMergesValues(Scoped):
        def put(self, caller, key, value):
            old = self.get(caller, key)
            both = isinstance(old, list) and isinstance(value, list)
            super().put(caller, key, old + value if both else value)

    report = judge(key_scoping, AlsoMergesValues)
    assert roots(report) == {"survives_reopening", "a_put_replaces_the_whole_value"}
    assert "reopening" not in report["a_put_replaces_the_whole_value"].detail


def test_a_leak_is_not_folded_under_a_trouble_with_odd_ids():
    class Store(Scoped):
        def entries(self, caller):
            if "\0" in caller.app + caller.user:
                raise OSError("embedded null byte")
            return super().entries(caller)

        def forget(self, caller):
            super().forget(caller)
            for owner in [it for it in self.server if it[2].startswith(caller.user)]:
                self.server[owner] = {} if owner[1] == caller.app else self.server[owner]

    found = roots(key_scoping.check(Store, durable=False, profile="quick", seed=1))
    assert found == {"forget_removes_only_its_owner", "any_text_is_a_valid_id"}


@pytest.mark.parametrize("wrong", [lambda it: {"value": it}, lambda it: it.value])
def test_an_adapter_that_gets_the_simplest_call_wrong_has_one_failure(wrong):
    class Store(Scoped):
        def get(self, caller, key):
            return wrong(super().get(caller, key))

    assert roots(judge(key_scoping, Store, durable=False)) == {"reads_back_what_was_put"}


def test_an_answer_of_another_type_is_one_failure_and_no_leak():
    store = type("Store", (Scoped,), {"keys": lambda *args: tuple(Scoped.keys(*args))})
    assert roots(judge(key_scoping, store, durable=False)) == {"reads_back_what_was_put"}


def test_what_follows_from_a_bad_reset_is_folded_but_not_text_in_the_files():
    class SparesTheHistory(reference(reset)):
        def reset(self):
            self._values = {}
            self._save()

    erasure = {"reset_erases_the_files", "holds_nothing_after_reset"}
    assert roots(judge(reset, SparesTheHistory)) == {"reset_empties_the_store", *erasure}


def test_data_left_by_an_earlier_example_is_traced_to_the_call_that_stored_it():
    class Shared(Session):
        def __init__(self, server, directory):
            super().__init__(server, directory.parent)

    report = reset.check(partial(Shared, {}), durable=False, erasure="api", profile="quick", seed=1)
    assert roots(report) == {"instances_share_nothing"}
    detail = report["instances_share_nothing"].detail
    assert detail.index('earlier.set("k", "v")') < detail.index('store.get("k")')
    assert 'got "v"' in detail


def test_a_transcript_names_the_class_that_the_factory_makes():
    class Forgetful(reference(reset)):
        def get(self, name):
            return None

    report = judge(reset, lambda directory: Forgetful(directory), "reads_back_what_was_set")
    assert report.properties[0].detail.startswith("  store = Forgetful(directory)\n")


def test_failures_that_each_follow_from_the_other_are_shown_under_the_simpler():
    results = [Result("a", "fail", follows_from="b"), Result("b", "fail", follows_from="a")]
    assert by_cause(results) == [(results[0], [results[1]])]


def test_a_failure_is_not_folded_under_one_that_is_accepted():
    results = [Result("a", "known_gap", reason="x"), Result("b", "fail", 1, "it", follows_from="a")]
    assert "✗ b\n  it" in str(Report("reset", 0, "quick", results))
