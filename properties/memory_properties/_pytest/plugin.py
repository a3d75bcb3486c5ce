"""The pytest plugin: the `--memory-*` flags, the summary, and the report files.

Every pytest run in the environment loads this module, so it imports next to nothing.
"""

import os
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from memory_properties._base.errors import UsageError

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

#: The entry point's name, as `pytest -p` takes it.
NAME = "memory_katas"
#: The attribute that marks a test as ours, and that carries its outcome on a test report.
ATTRIBUTE = "memory_property"

_SEED = pytest.StashKey[int]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup(NAME, "memory properties")
    group.addoption(
        "--memory-profile", metavar="NAME", help="The effort: quick, standard or thorough."
    )
    group.addoption("--memory-seed", type=int, metavar="N", help="Repeat the run of this seed.")
    group.addoption(
        "--memory-report",
        action="append",
        default=[],
        metavar="PATH",
        help="Write a report to a .json, .md or .html file. May be given more than once.",
    )


def pytest_configure(config: pytest.Config) -> None:
    try:
        if (profile := config.getoption("memory_profile")) is not None:
            from memory_properties._base.profiles import profile_named

            profile_named(profile)
        paths = [_report_path(config, text) for text in config.getoption("memory_report")]
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
    if not hasattr(config, "workerinput"):  # Under xdist, only the controller hears of every test.
        config.pluginmanager.register(Gatherer(paths))


def run_seed(config: pytest.Config) -> int:
    """The seed of the classes that name none. It is the same in every xdist worker."""
    if (given := config.getoption("memory_seed", None)) is not None:
        return int(given)
    drawn = getattr(config, "workerinput", {}).get(NAME, int.from_bytes(os.urandom(4)) % 10**6)
    return config.stash.setdefault(_SEED, drawn)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    node.workerinput[NAME] = run_seed(node.config)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    ours = _ours(item)
    if ours is not None and (call.when == "call" or not report.passed):
        setattr(report, ATTRIBUTE, ours.outcome(item, call, report))
    return report


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if any(getattr(_ours(item), "fixture", None) for item in items):
        from memory_properties._pytest.fixture_loops import FixtureLoops

        FixtureLoops.install(config)


def _ours(item: pytest.Item) -> Any:
    return getattr(getattr(item, "function", None), ATTRIBUTE, None)


class Gatherer:
    """Collects the outcomes of our tests, and reports on them when the run ends."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths
        self.outcomes: list[str] = []
        self.summary: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, ATTRIBUTE):
            self.outcomes.append(getattr(report, ATTRIBUTE))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.config.option.collectonly or not (self.outcomes or self.paths):
            return
        from memory_properties._pytest.findings import gather
        from memory_properties._pytest.report_files import write_report

        findings = gather(self.outcomes, run_seed(session.config))
        self.summary = findings.summary()
        for path in self.paths:
            try:
                write_report(findings, path)
                self.summary.append(f"Report: {path}")
            except OSError as error:
                self.summary.append(f"The report {path} could not be written: {error.strerror}.")
                session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: "TerminalReporter") -> None:
        if self.summary:
            terminalreporter.section("memory properties")
            for line in self.summary:
                terminalreporter.line(line)


def _report_path(config: pytest.Config, text: str) -> Path:
    from memory_properties._pytest.report_files import require_writable

    # Absolute from the start, since a test may change the working directory.
    path = config.invocation_params.dir / os.path.expanduser(text)
    require_writable(path)
    return path
