"""A whole suite in a team's own repository: as docs/laws.md shows it, and as first released."""

import re
from pathlib import Path
from runpy import run_path
from typing import Protocol

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from memory_properties import UsageError
from memory_properties.authoring import Machine, Suite, pin, reopen, step

HERE = Path(__file__).parent


class Tally:
    def __init__(self, directory):
        self.path = directory / "tally"
        self.path.touch()

    def add(self, amount):
        self.path.write_text("x" * (self.total() + amount))

    def total(self):
        return len(self.path.read_text())


class Forgetful(Tally):
    def close(self):
        self.path.unlink()


class Capped(Tally):
    def total(self):
        return min(12, super().total())


@pytest.fixture(params=["documented", "released"])
def check(request, tmp_path):
    if request.param == "released":
        return run_path(str(HERE / "released" / "tally.py"))["check"]
    page = (HERE.parents[1] / "docs" / "laws.md").read_text(encoding="utf-8")
    path = tmp_path / "tally_suite.py"
    path.write_text(re.search(r"# tally_suite.py\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    return run_path(str(path))["check"]


def test_the_example_suite_tells_right_from_wrong(check):
    assert check(Tally, profile="quick").verdict == "pass"
    forgetful = check(Forgetful, profile="quick").failures[0]
    assert forgetful.name == "survives_reopening"
    assert "expected 1    got 0" in forgetful.detail
    assert check(Capped, profile="quick")["behaves_like_the_model"].verdict == "fail"


class Shape(Protocol):
    def __init__(self, directory: Path) -> None: ...


class Adding(Machine[Shape]):
    @rule(amount=st.integers(0, 9))
    @step
    def add(self, amount):
        self.store.add(amount)


def test_an_invariant_is_checked_after_each_step_of_a_law_and_of_the_machine():
    class Bounded(Adding):
        @invariant()
        def stays_small(self):
            assert self.store.total() < 5

    suite = Suite("tally", Shape, Bounded)

    @suite.law()
    def goes_up_and_down(m):
        m.add(7)
        m.add(-7)

    failures = suite.check(Tally, profile="quick", seed=0).failures
    assert [it.name for it in failures] == ["goes_up_and_down", "behaves_like_the_model"]
    assert "expected 7 < 5" in failures[0].detail


@pytest.mark.parametrize("gate", ["only_in", "relies_on"])
def test_a_misspelt_gate_is_refused_before_anything_runs(gate):
    class Gated(Adding):
        @step(**{gate: "totl_is_right"})
        def never_called(self): ...

    suite = Suite("tally", Shape, Gated)

    @suite.law()
    def total_is_right(store): ...

    with pytest.raises(UsageError, match="Did you mean 'total_is_right'"):
        suite.check(Tally)


@pytest.mark.parametrize("condition", ["is_checking", "can_rely_on", "checks", "trusts"])
def test_a_misspelt_condition_is_an_error_and_no_pass(condition):
    suite = Suite("tally", Shape, Adding)

    @suite.law()
    def total_is_right(m):
        if getattr(m, condition)("totl_is_right"):
            assert m.store.total() == -1

    result = suite.check(Tally, profile="quick")["total_is_right"]
    assert (result.verdict, "Did you mean" in result.detail) == ("error", True)


def test_a_step_runs_only_in_its_law_and_not_after_a_gap():
    ran = []

    class Gated(Machine[Shape]):
        @step(only_in="first")
        def audit(self):
            ran.append(("audit", self.example.law.name))

        @step(relies_on="first")
        def build(self):
            ran.append(("build", self.example.law.name))

    def both_steps(m):
        m.audit()
        m.build()
        assert m.store.total() == 1

    suite = Suite("tally", Shape, Gated)

    @suite.law()
    def first(m):
        both_steps(m)

    @suite.law()
    def second(m):
        both_steps(m)

    suite.check(Tally)
    assert ran == [("audit", "first"), ("build", "first"), ("build", "second")]
    ran.clear()
    suite.check(Tally, known_gaps={"first": "It is."})
    assert ("build", "second") not in ran


def test_a_law_that_claims_nothing_is_no_pass():
    suite = Suite("tally", Shape, Adding)

    @suite.law()
    @pin(amount=1)
    def only_adds(m, amount):
        m.add(amount)

    assert suite.check(Tally, profile="quick")["only_adds"].verdict == "cannot_check"


def test_a_list_as_the_model_is_new_in_each_example_and_a_step_can_reopen():
    class Listing(Machine[Shape]):
        model = []  # noqa: RUF012

        @rule(amount=st.integers(1, 9))
        @step
        def add(self, amount):
            self.store.add(amount)
            self.model.append(amount)
            reopen(self.store)

        def assert_matches_model(self):
            assert self.store.total() == sum(self.model)

    suite = Suite("tally", Shape, Listing)
    assert suite.check(Tally, profile="quick").verdict == "pass"
    assert suite.check(Forgetful, profile="quick").verdict == "fail"


def test_a_misspelt_comparison_with_the_model_is_refused():
    class Misspelt(Adding):
        def assert_match_model(self): ...

    with pytest.raises(UsageError, match="Name it assert_matches_model"):
        Suite("tally", Shape, Misspelt)
