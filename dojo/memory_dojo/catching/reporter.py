"""The pytest plugin through which a trial's worker tells its supervisor how each test went."""

import re
from collections.abc import Generator
from dataclasses import asdict
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis.errors import HypothesisException

from memory_dojo.catching.effort import Effort, Meter, fit_to_the_budget
from memory_dojo.catching.trial import LOADING, TestRun, Trial
from memory_dojo.checking.channel import Channel
from memory_properties.crash import CannotRecord, CrashFailure
from memory_properties.runner import WritePolicy, describe_error, describe_syntax_error
from memory_properties.supervising import folded, printable, shortened

LONGEST_LINE = 300
#: Empty lines, and what pytest adds to a failed `assert` beyond where each side came from.
NOISE = re.compile(r"\s*(\+ {3,}(where|and) |Use -v |$)")


class Reporter:
    def __init__(self, trial: Trial, channel: Channel, meter: Meter, policy: WritePolicy) -> None:
        self._trial, self._channel, self._meter, self._policy = trial, channel, meter, policy
        self._run = TestRun(LOADING)

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[object]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo is not None:
            error = call.excinfo.value
            if isinstance(error, node.CollectError):
                error = error.__cause__ or error
            self._channel.send("ran", asdict(TestRun(LOADING, _describe(error))))

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        if isinstance(excinfo.value, SystemExit):  # From a bare `unittest.main()`, say.
            self._channel.send("ran", asdict(TestRun(LOADING, _describe(excinfo.value))))
            self._channel.send("done")

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        wanted = set(self._trial.only or map(_name, items)) - set(self._trial.leave_out)
        items[:] = [item for item in items if _name(item) in wanted]
        for item in items:
            fit_to_the_budget(getattr(item, "cls", None), self._trial.budget)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        self._channel.send("test", _name(item))
        run, effort = self._run, self._meter.effort = (
            TestRun(_name(item)),
            Effort(self._trial.budget),
        )
        result = yield
        effort.end_example()
        run.examples, run.variety = effort.examples, len(effort.different_calls)
        run.events = dict(effort.events)
        if self._policy.refused:  # It counts even if the error was caught.
            run.failure = f"{self._policy.refused[0]}\nwhich is outside the temporary folder"
            self._policy.refused.clear()
        self._channel.send("ran", asdict(run))
        if run.failure and self._trial.fail_fast:
            self._channel.send("done")
        return result

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        error = call.excinfo.value if call.excinfo else None
        if isinstance(error, CannotRecord):
            self._run.obstacle = str(error)
        elif report.failed and not self._meter.effort.was_stopped and not self._run.failure:
            self._run.failure = _describe(error) if error else report.longreprtext
            self._run.is_a_claim = not isinstance(error, HypothesisException | NameError)
        return report


def _name(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2].removesuffix("::runTest")


def _describe(error: BaseException) -> str:
    """Hypothesis's example, and then what went wrong with it."""
    if isinstance(error, SyntaxError) and error.filename:
        return describe_syntax_error(Path(error.filename), error)
    problem = dedent(str(error)) if isinstance(error, CrashFailure) else describe_error(error)
    example = "\n".join(getattr(error, "__notes__", ())).splitlines()
    lines = [*folded(example), *problem.splitlines()]
    shown = (shortened(line, LONGEST_LINE) for line in lines if not NOISE.match(line))
    return printable("\n".join(shown))
