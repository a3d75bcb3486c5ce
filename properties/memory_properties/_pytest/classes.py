"""A suite as a pytest class: a thin layer over `Run`."""

import os
import shlex
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import pytest

from memory_properties._base.display import printable
from memory_properties._base.errors import UsageError
from memory_properties._base.report import Report, Result, Verdict
from memory_properties._engine.async_runner import outside_any_loop
from memory_properties._engine.contract import Contract, Factory
from memory_properties._engine.law import Law
from memory_properties._engine.options import Options
from memory_properties._engine.rejections import Rejections
from memory_properties._engine.run import Run
from memory_properties._engine.watchdog import STANDARD_ERROR, watching
from memory_properties._isolation.hooks import fewer_collections, one_check_at_a_time
from memory_properties._pytest.fixture_loops import loop_of
from memory_properties._pytest.plugin import ATTRIBUTE, NAME, TERMINAL, property_of, run_seed
from memory_properties._pytest.tally import NOT_RUN, Outcome

CALL_SECONDS = 60.0

_RUNS = pytest.StashKey[dict[str, Run]]()
_OUTCOME = pytest.StashKey[Outcome]()


def make_tests(
    suite: Contract, factory: Factory | None, fixture: str | None, options: Options
) -> type:
    tests = {
        f"test_{law.name}": PropertyTest(suite, law, options, factory, fixture).as_method()
        for law in suite.laws_for(options)
    }
    made = type(f"Test{suite.entry}", (), tests)
    # Only a fixture that is named beforehand can be parametrised, to test several stores.
    return made if fixture is None else pytest.mark.usefixtures(fixture)(made)


@dataclass(frozen=True)
class PropertyTest:
    suite: Contract
    law: Law
    options: Options
    factory: Factory | None
    fixture: str | None

    def as_method(self) -> Callable[..., None]:
        def test(_: object, request: pytest.FixtureRequest) -> None:
            with one_check_at_a_time, fewer_collections():
                self.run(request)

        test.__doc__ = self.law.statement
        setattr(test, ATTRIBUTE, self)
        return test

    def run(self, request: pytest.FixtureRequest) -> None:
        item: pytest.Item = request.node
        try:
            run = self._shared_run(request)
        except UsageError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        # A stray write is blamed on its property from whichever test met it.
        found_by_another = self.law.name in run.results
        run.context.rejections = Rejections(confirmed=run.context.rejections.confirmed)
        terminal = item.config.stash.get(TERMINAL, STANDARD_ERROR)
        with watching(run.context, _label(item).partition("::")[2], CALL_SECONDS, terminal):
            result = outside_any_loop(lambda: run.judge(self.law))
        again = self._again(item, whole_class=found_by_another)
        item.stash[_OUTCOME] = self._outcome(item, run.report(), again, run.context.rejections)
        if result.verdict == "known_gap":
            pytest.xfail(printable(f"known gap: {result.reason}"))
        if result.verdict == "advice":
            pytest.xfail(printable(f"advice: {result.law}"))
        if result.obstacle == "method":
            pytest.skip(printable(f"{_label(item)}: {result.detail}"))
        if result.verdict != "pass":
            pytest.fail(printable(f"{result}\n  Again: {again}"), pytrace=False)

    def outcome(
        self, item: pytest.Item, call: pytest.CallInfo[None], report: pytest.TestReport
    ) -> str:
        """What the plugin gathers. A test that a fixture or a mark stopped has an outcome too."""
        if call.when == "call" and _OUTCOME in item.stash:
            return item.stash[_OUTCOME].to_json()
        why = printable(call.excinfo.exconly()) if call.excinfo else "The test did not run."
        if report.skipped:
            return self._unjudged(item, "cannot_check", why)
        return self._unjudged(item, "error", f"In {call.when}: {why}")

    def planned(self, item: pytest.Item) -> str:
        """The outcome that stands until the test has one of its own."""
        return self._unjudged(item, "cannot_check", NOT_RUN)

    def _unjudged(self, item: pytest.Item, verdict: Verdict, why: str) -> str:
        result = Result(self.law.name, verdict, 0, why, self.law.statement, kind=self.law.kind)
        options = self._options(item.config)
        assert options.seed is not None and options.profile is not None
        stopped = Report(self.suite.name, options.seed, options.profile, [result])
        return self._outcome(item, stopped, self._again(item), Rejections()).to_json()

    def _shared_run(self, request: pytest.FixtureRequest) -> Run:
        """One run serves the class, so that nothing about the store is worked out twice."""
        factory: Any = request.getfixturevalue(self.fixture) if self.fixture else self.factory
        if not callable(factory):
            raise UsageError(
                f"The fixture {self.fixture!r} must return a factory, such as "
                f"`lambda *args: MyAdapter(pool, *args)`, and it returned {factory!r}."
            )
        runs = request.config.stash.setdefault(_RUNS, {})
        label = _label(request.node)
        if label not in runs:
            stack = ExitStack()
            request.config.add_cleanup(stack.close)
            options = self._options(request.config)
            runs[label] = stack.enter_context(self.suite.running(factory, options))
            siblings = (it for it in request.session.items if _label(it) == label)
            runs[label].context.selected = [it.law.name for it in map(property_of, siblings) if it]
        # A function-scoped fixture makes a new factory for each test.
        runs[label].context.subject = self.suite.subject(factory, self.options)
        runs[label].context.loop = loop_of(request.config, self.fixture)
        return runs[label]

    def _options(self, config: pytest.Config) -> Options:
        """A flag wins over the code, so that an "Again" line always means the same."""
        flagged = config.getoption("memory_seed", None) is not None
        seed = run_seed(config) if flagged or self.options.seed is None else self.options.seed
        profile = config.getoption("memory_profile", None) or self.options.profile or "standard"
        return replace(self.options, seed=seed, profile=profile)

    def _outcome(
        self, item: pytest.Item, report: Report, again: str, rejections: Rejections
    ) -> Outcome:
        given = replace(self.options, seed=None, profile=None)  # The report has fields for these.
        return Outcome(
            test=_label(item),
            name=self.law.name,
            laws=[
                Result(it.name, "cannot_check", 0, NOT_RUN, it.statement, kind=it.kind)
                for it in self.suite.laws_for(self.options)
            ],
            report=replace(report, options=given.described()),
            again=again,
            rejections=replace(rejections, confirmed=set()),
            caveat=self.suite.caveat_for(self.options),
        )

    def _again(self, item: pytest.Item, *, whole_class: bool = False) -> str:
        config, options = item.config, self._options(item.config)
        path = os.path.relpath(item.path, config.invocation_params.dir)
        words = ["pytest", "::".join([path, *_classes(item), *[item.name] * (not whole_class)])]
        if "PYTEST_DISABLE_PLUGIN_AUTOLOAD" in os.environ:
            words += ["-p", NAME]
        words += ["--memory-profile", str(options.profile), "--memory-seed", str(options.seed)]
        return shlex.join(words)


def _classes(item: pytest.Item) -> list[str]:
    return [node.name for node in item.listchain() if isinstance(node, pytest.Class)]


def _label(item: pytest.Item) -> str:
    """The id of the test's class, with the parameters that make it one store and not another."""
    _, bracket, parameters = item.name.partition("[")
    return "::".join([item.nodeid.partition("::")[0], *_classes(item)]) + bracket + parameters
