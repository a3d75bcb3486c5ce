"""Driving Hypothesis: fixed settings, no database, and a cap on the time spent shrinking."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NoReturn, TypeVar

import hypothesis
from hypothesis import strategies as st
from hypothesis.errors import UnsatisfiedAssumption
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from memory_properties._base.errors import Hung, Violation
from memory_properties._engine.hypothesis_internals import no_local_constants
from memory_properties._engine.scenarios import Scenario, essential

T = TypeVar("T")


class _Stop(BaseException):
    """Ends a search at once. Hypothesis would take an `Exception` for a failure to shrink."""


class Search:
    """Looks for a counterexample, and keeps the shortest that it has seen."""

    def __init__(self, seed: int, shrink_seconds: float) -> None:
        self.seed = seed
        self.shrink_seconds = shrink_seconds
        self.best: Violation | None = None
        self._deadline = float("inf")
        self._interruption: Exception | None = None

    @contextmanager
    def example(self) -> Iterator[None]:
        """Wrap each example in this."""
        if time.monotonic() > self._deadline:
            raise _Stop
        try:
            yield
        except Violation as violation:
            self.found(violation)
            if self.shrink_seconds <= 0 or isinstance(violation, Hung):
                raise _Stop from None
            # One error from one line, so that Hypothesis shrinks all failures as one bug.
            _fail()
        except hypothesis.errors.HypothesisException:
            raise
        except Exception as interruption:
            self._interruption = interruption
            raise _Stop from None

    def found(self, violation: Violation) -> None:
        if self.best is None:
            self._deadline = time.monotonic() + self.shrink_seconds
        if isinstance(violation, Hung):
            self._deadline = 0
        if self.best is None or _size(violation) <= _size(self.best):
            self.best = violation

    def forget(self) -> None:
        self.best, self._deadline = None, float("inf")

    def pins(self, pinned: Iterable[tuple[Callable[..., None], Mapping[str, Any]]]) -> None:
        """Run each test with its arguments, up to the first that fails."""
        self._in_turn(pinned, lambda it: it[0](**it[1]), lambda it: self._shrink_lists(*it))

    def scenarios(self, test: Callable[[Scenario], None], scenarios: Iterable[Scenario]) -> None:
        """Run the test on each, up to the first that fails, and let that one shrink itself."""

        def fails(scenario: Scenario) -> bool:
            return self._fails(partial(test, scenario))

        self._in_turn(scenarios, test, lambda it: it.shrink(fails))

    def _in_turn(
        self, cases: Iterable[T], test: Callable[[T], None], shrink: Callable[[T], None]
    ) -> None:
        def run_all() -> None:
            for case in cases:
                try:
                    with suppress(UnsatisfiedAssumption):
                        test(case)
                except Violation as violation:
                    self.found(violation)
                    return shrink(case)

        self.given(run_all, {}, runs=1)  # `assume`, `note` and `event` work only in an example.

    def given(
        self,
        test: Callable[..., None],
        strategies: Mapping[str, st.SearchStrategy[Any]],
        runs: int,
        variant: int = 0,
    ) -> None:
        """Each `variant` draws other examples from the same seed."""

        @hypothesis.seed(self.seed + (variant << 32))
        @_settings(runs)
        @hypothesis.given(st.fixed_dictionaries(dict(strategies)))
        def run(arguments: dict[str, Any]) -> None:
            with self.example():
                test(**arguments)

        self._drive(run)

    def machine(self, make: Callable[[], RuleBasedStateMachine], runs: int, steps: int) -> None:
        factory: Any = hypothesis.seed(self.seed)(make)
        self._drive(lambda: run_state_machine_as_test(factory, settings=_settings(runs, steps)))

    def _shrink_lists(self, test: Callable[..., None], arguments: Mapping[str, Any]) -> None:
        """Hypothesis does not shrink pinned arguments, so drop what their lists can spare."""
        arguments = dict(arguments)

        def fails_with(name: str, items: list[Any]) -> bool:
            return bool(items) and self._fails(partial(test, **{**arguments, name: items}))

        for name, items in arguments.items():
            if isinstance(items, list):
                arguments[name] = essential(items, partial(fails_with, name))

    def _fails(self, test: Callable[[], None]) -> bool:
        if time.monotonic() > self._deadline:
            return False
        with suppress(Exception):  # A script may need more than it was left with.
            try:
                test()
            except Violation as violation:
                self.found(violation)
                return True
        return False

    def _drive(self, run: Callable[[], None]) -> None:
        try:
            with no_local_constants():
                run()
        except (_Stop, Exception) as error:
            # A failure that does not repeat makes Hypothesis cry "flaky". It is a failure still.
            if self.best is None:
                raise self._interruption or error from None


def samples(strategy: st.SearchStrategy[T], seed: int, count: int) -> list[T]:
    """Up to `count` different values of `strategy`, the shortest first."""
    found: dict[str, T] = {}

    def keep(value: T) -> None:
        found[repr(value)] = value

    Search(seed, 0).given(keep, {"value": strategy}, count)
    return [found[text] for text in sorted(found, key=len)]


def _fail() -> NoReturn:
    failure = AssertionError("counterexample")
    try:
        raise failure
    finally:
        failure.__context__ = None


def _size(violation: Violation) -> tuple[int, int]:
    lines = violation.transcript or []
    return len(lines), sum(map(len, lines))


def _settings(runs: int, steps: int = 1) -> hypothesis.settings:
    """Everything is spelt out, since a team's profile or CI=true would fill in the rest."""
    return hypothesis.settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        backend="hypothesis",
    )
