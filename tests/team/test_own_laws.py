"""House rules on a copy of a kata's suite, written with ordinary pytest and Hypothesis idioms."""

import subprocess
import sys
from bdb import BdbQuit
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from memory_properties import UsageError, key_scoping, reset
from memory_properties.authoring import (
    Id,
    Text,
    any_of,
    expect_gone,
    expect_not_held,
    expect_refusal,
    pin,
    same,
)
from memory_properties.canaries import marker
from memory_properties.key_scoping import ANN
from team.stores import Scoped, adapter, coroutine, judge, reference


@pytest.fixture
def ours():
    return key_scoping.suite.extend("acme")


def verdict(suite, law, factory=Scoped, **options):
    report = judge(SimpleNamespace(suite=suite), factory, law.__name__, examples=50, **options)
    return report[law.__name__]


def test_a_failure_shrinks_and_shows_the_claim(ours):
    @ours.law(number=st.integers(0, 10**6))
    def numbers_stay_small(store, number):
        """Nothing above 99 is kept."""
        store.put(ANN, "k", number)
        assert store.get(ANN, "k") == min(number, 99)

    result = verdict(ours, numbers_stay_small, adapter(key_scoping, around=coroutine))
    assert result.verdict == "fail"
    assert '"k", 100)' in result.detail
    assert 'assert store.get(ANN, "k") == min(number, 99)' in result.detail
    assert result.detail.endswith("expected 99    got 100\nNothing above 99 is kept.")


def test_the_katas_own_suite_is_left_alone(ours):
    before = dict(key_scoping.suite.laws)

    @ours.law()
    def one_more(store): ...

    ours.regression("reads_back_what_was_put")(one_more)
    assert key_scoping.suite.laws == before
    assert [*ours.laws] == [
        *[*before][:-2],
        "one_more",
        "behaves_like_the_model",
        "holds_up_with_age",
    ]


def test_same_and_any_of_tell_true_from_one(ours):
    @ours.law()
    def with_same(store):
        store.put(ANN, "k", 1)
        assert same(store.get(ANN, "k"), True)

    @ours.law()
    def with_any_of(store):
        store.put(ANN, "k", 1)
        assert store.get(ANN, "k") in any_of([True, None])

    assert "expected True    got 1" in verdict(ours, with_same).detail
    assert "expected True or None" in verdict(ours, with_any_of).detail


def test_example_and_assume_work_as_in_hypothesis(ours):
    seen = []

    @ours.law(number=st.integers(0, 9))
    @example(number=12345)
    @pin(number=0)
    def not_zero(store, number):
        assume(number)
        seen.append(number)

    assert verdict(ours, not_zero).verdict == "pass"
    assert 12345 in seen and 0 not in seen


def test_a_law_that_assumes_everything_away_is_no_pass(ours):
    @ours.law(number=st.integers())
    def never(store, number):
        assume(False)

    assert verdict(ours, never).verdict == "cannot_check"


def test_pytest_raises_sees_the_stores_own_error(ours):
    @ours.law()
    def refuses_nobody(store):
        with pytest.raises(ValueError, match="no owner"):
            store.keys(key_scoping.Caller("", ""))

    @ours.law()
    def refuses_ann(store):
        with pytest.raises(ValueError):
            store.keys(ANN)

    assert verdict(ours, refuses_nobody).verdict == "pass"
    assert "DID NOT RAISE" in verdict(ours, refuses_ann).detail


def test_a_missing_method_is_not_a_pass_even_if_the_law_catches_everything(ours):
    @ours.law()
    def exports(store):
        with pytest.raises(Exception):  # noqa: B017
            store.export(ANN)

    result = verdict(ours, exports)
    assert (result.verdict, result.obstacle) == ("cannot_check", "method")


def test_rejects_discards_the_example_and_anything_else_fails(ours):
    class Picky(Scoped):
        def put(self, caller, key, value):
            if "." in key:
                raise LookupError(key)
            super().put(caller, key, value)

    @ours.law()
    @pin(key="a.b")
    @pin(key="k")
    def keeps(store, key):
        store.put(ANN, key, "v")
        assert store.keys(ANN) == [key]

    assert "LookupError: a.b" in verdict(ours, keeps, Picky).detail
    excused = verdict(ours, keeps, Picky, rejects=LookupError)
    assert (excused.verdict, excused.examples) == ("pass", 1)


def test_ids_and_values_are_swapped_and_arguments_stay_distinct(ours):
    seen = []

    @ours.law(one=st.just("a"), other=st.just("b"), text=st.text())
    def apart(store, one: Id, other: Id, text: Text):
        seen.append((one, other, text))

    verdict(ours, apart, ids=st.sampled_from(["u1", "u2"]), values=st.just("hello"))
    assert {(*sorted(it[:2]), it[2]) for it in seen} == {("u1", "u2", "hello")}
    assert verdict(ours, apart, ids=st.just("u1")).verdict == "cannot_check"


def test_a_lessons_literals_never_reach_a_store_that_has_its_own_ids():
    keys = Counter()

    class Watching(Scoped):
        def put(self, caller, key, value):
            keys[key] += 1
            super().put(caller, key, value)

    judge(key_scoping, Watching, "reads_back_what_was_put", ids=st.uuids().map(str))
    assert keys and "k" not in keys


def test_text_that_is_no_marker_is_refused_by_the_scans():
    ours = reset.suite.extend("acme")

    @ours.law()
    def gone(store):
        expect_gone(store, "my secret", stored_by=reset.remember)

    result = verdict(ours, gone, reference(reset))
    assert (result.verdict, "holds no marker" in result.detail) == ("error", True)


def test_the_scan_sees_into_objects_of_our_own_modules():
    class Keeper(reference(reset)):
        def record(self, text):
            self.last = key_scoping.Caller("app", text)

    ours = reset.suite.extend("acme")

    @ours.law()
    def not_held(store):
        store.record(marker(0))
        expect_not_held(store, marker(0))

    assert "is still held in store.last" in verdict(ours, not_held, Keeper).detail


def test_a_repeated_name_is_refused(ours):
    def owners_never_see_each_other(store): ...

    for suite in (ours, key_scoping.suite):
        with pytest.raises(UsageError, match="already has a property"):
            suite.law()(owners_never_see_each_other)


def test_a_law_after_tests_is_refused(ours):
    ours.tests(Scoped)
    with pytest.raises(UsageError, match="before that call"):
        ours.law()(lambda store: None)


async def is_async(store): ...


@given(number=st.integers())
def has_given(store, number): ...


@settings(max_examples=5)
def has_settings(store): ...


def lacks_a_strategy(store, number): ...


@pin(numbr=1)
def misspells_a_pin(store, number=0): ...


def misspells_the_store(stor): ...


@example(number=1).xfail()
def expects_to_fail(store, number): ...


@pytest.mark.parametrize(
    ("law", "message"),
    [
        (misspells_the_store, "Name the first parameter of misspells_the_store `store`"),
        (expects_to_fail, "cannot have .xfail"),
        (is_async, "must be a plain function"),
        (has_given, "cannot have @given"),
        (has_settings, "cannot have @given or @settings"),
        (lacks_a_strategy, "No strategy or pin gives lacks_a_strategy a value for 'number'"),
        (misspells_a_pin, "Did you mean 'number'"),
    ],
)
def test_what_would_not_run_as_it_reads_is_refused(ours, law, message):
    with pytest.raises(UsageError, match=message):
        ours.law()(law)
        ours.check(Scoped)


def test_a_claim_that_is_returned_is_refused(ours):
    @ours.law()
    def returns(store):
        return store.keys(ANN) == ["k"]

    assert "State a claim with assert" in verdict(ours, returns).detail


def test_no_claim_vanishes_under_python_dash_o(tmp_path):
    (tmp_path / "rules.py").write_text(
        """
from memory_properties import rotating_episodes as kata

class Mute:
    def __init__(self, capacity=5): ...
    def record(self, question): ...
    def recent(self, limit=None): return []

def holds_one(store):
    assert len(store.recent()) == 1

ours = kata.suite.extend("acme")

@ours.law()
def ours_too(store):
    store.record("a")
    holds_one(store)

print(*(it.name for it in ours.check(Mute, profile="quick", seed=0).failures))
"""
    )
    plain, optimised = (
        subprocess.check_output([sys.executable, *flags, "rules.py"], cwd=tmp_path, text=True)
        for flags in ([], ["-O"])
    )
    assert optimised == plain
    assert {"keeps_episodes_in_order", "ours_too"} <= set(plain.split())


def test_a_helper_below_its_law_shows_its_claim_too():
    assert "expected 2    got 1" in verdict(LATE_HELPER, calls_a_later_helper).detail


LATE_HELPER = key_scoping.suite.extend("late")


@LATE_HELPER.law()
def calls_a_later_helper(store):
    store.put(ANN, "k", 1)
    holds_two(store)


def holds_two(store):
    assert store.get(ANN, "k") == 2


def test_a_law_without_brackets_is_refused(ours):
    with pytest.raises(UsageError, match="with brackets"):
        ours.law(lacks_a_strategy)


@pytest.mark.parametrize(
    ("method", "outcome", "told"),
    [("putt", "error", "Did you mean 'put'?"), ("export", "pass", "every call of 'export'")],
)
def test_an_unknown_method_in_some_examples_never_goes_unsaid(ours, method, outcome, told):
    @ours.law(keys=st.lists(st.just("k")))
    @pin(keys=[])
    def sometimes(store, keys):
        for key in keys:
            getattr(store, method)(ANN, key, "v")

    result = verdict(ours, sometimes)
    assert result.verdict == outcome
    assert told in " ".join([result.detail, *result.notes])


def test_a_laws_own_fault_is_shown_without_the_engines_frames(ours):
    @ours.law()
    def misspelt(store):
        assert store.keys(AN) == []  # noqa: F821

    @ours.law()
    def calls_too_soon(store):
        expect_refusal(store.keys(ANN))

    detail = verdict(ours, misspelt).detail
    assert "NameError" in detail and detail.count("File ") == 1
    assert "needs `lambda:`" in verdict(ours, calls_too_soon).detail


@pytest.mark.parametrize("quitting", [BdbQuit(), pytest.exit.Exception("Quitting debugger")])
def test_quitting_the_debugger_ends_the_check_and_blames_nobody(quitting):
    class Stopped(Scoped):
        def put(self, caller, key, value):
            raise quitting

    with pytest.raises(KeyboardInterrupt):
        key_scoping.check(Stopped)
