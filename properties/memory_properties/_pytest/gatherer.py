"""Follows a pytest run, and keeps its reports true to what has been checked so far.

Like the plugin, this imports next to nothing until a run has something to report.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

    from memory_properties._pytest.findings import SessionFindings
    from memory_properties._pytest.tally import Tally

#: The attributes of a test report that carry an outcome, and those that were planned by test id.
OUTCOME, PLAN = "memory_outcome", "memory_plan"


class Gatherer:
    def __init__(self, config: pytest.Config, paths: list[Path], seed: int) -> None:
        self._config, self._paths, self._seed = config, paths, seed
        self._tally: Tally | None = None
        self._uncollected: list[pytest.CollectReport] = []
        self._other_failures = 0
        self._folded: list[tuple[str, pytest.TestReport]] = []
        self._summary: list[str] = []

    def tally(self) -> "Tally":
        """Not a property, since pytest 8 reads every attribute of a plugin."""
        from memory_properties._pytest.tally import Tally

        self._tally = self._tally or Tally(self._seed)
        return self._tally

    def pytest_sessionstart(self) -> None:
        self.save()  # Whatever happens next, no earlier run's pass is left standing.

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed or (report.skipped and self._may_hold_properties(report)):
            self._uncollected.append(report)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, PLAN):
            self.tally().plan(getattr(report, PLAN))
        if self._tally is None or self.tally().subject(report.nodeid) is None:
            self._other_failures += report.failed
            return
        if hasattr(report, OUTCOME):
            self.tally().add(getattr(report, OUTCOME))
        elif report.failed:  # xdist says this for a worker that has died.
            self.tally().stop(report.nodeid, "error", report.longreprtext)
        elif report.when == "setup":
            self.tally().stop(report.nodeid, "cannot_check", "The run ended while it was running.")
        else:
            return
        self.save()

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if not (self._paths or (self._tally and self.tally().findings().has_begun)):
            return
        cut_short = (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.INTERNAL_ERROR)
        is_finished = not (exitstatus in cut_short or session.shouldfail)
        findings = self._findings(is_finished)
        self._fold_failures(findings)
        self._summary = findings.summary()
        unwritten = self.save(is_finished)
        self._summary += [unwritten.get(path, f"Report: {path}") for path in self._paths]
        if unwritten:
            session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: "TerminalReporter") -> None:
        for kind, report in self._folded:  # In time for pytest's list of names, and its counts.
            terminalreporter.stats[kind].append(report)
        if self._summary:
            terminalreporter.section("memory properties")
            for line in self._summary:
                terminalreporter.line(line)

    def _findings(self, is_finished: bool) -> "SessionFindings":
        from memory_properties._pytest.findings import UncollectedFile

        findings = self.tally().findings()
        findings.is_finished = is_finished
        findings.other_failures = self._other_failures
        for report in self._uncollected:
            path = os.path.relpath(self._path(report), self._config.invocation_params.dir)
            findings.uncollected.append(UncollectedFile.of(path, report))
        return findings

    def save(self, is_finished: bool = False) -> dict[Path, str]:
        """Called after every step, since a run that is killed has no last word. Gives errors."""
        if not self._paths:
            return {}
        from memory_properties._pytest.report_files import write_report

        findings, unwritten = self._findings(is_finished), {}
        for path in self._paths:
            try:
                write_report(findings, path)
            except OSError as error:
                unwritten[path] = f"The report {path} could not be written: {error.strerror}."
        return unwritten

    def _fold_failures(self, session: "SessionFindings") -> None:
        """pytest is about to print each failure. Keep back those that follow from another."""
        causes = {
            (follower.test, follower.result.name): finding.result.name
            for finding in session.findings
            for follower in finding.followers
        }
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        if terminal is None or terminal.no_summary:
            return
        for kind in ("failed", "error"):
            for report in list(terminal.stats.get(kind, ())):
                if (subject := self.tally().subject(report.nodeid)) in causes:
                    report.longrepr = f"Probably for the same reason as {causes[subject]}."
                    terminal.stats[kind].remove(report)
                    self._folded.append((kind, report))

    def _may_hold_properties(self, report: pytest.CollectReport) -> bool:
        """A skipped file was never run, so only its text can tell. A folder may hold anything."""
        path = self._path(report)
        text = path.read_bytes() if path.is_file() else None
        return text is None or b"memory_properties" in text or b".tests(" in text

    def _path(self, report: pytest.CollectReport) -> Path:
        return self._config.rootpath / report.nodeid.partition("::")[0]
