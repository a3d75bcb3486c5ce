"""What a pytest run has found, and what it has not got to."""

import shlex
from collections import Counter
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from textwrap import indent
from typing import Any, Self

import pytest

from memory_properties._base.display import printable
from memory_properties._base.report import (
    FORMAT,
    Report,
    Result,
    Verdict,
    by_cause,
    obstacle_of,
    same_cause,
)

NOTHING_RAN = "No test made by tests() ran."
UNFINISHED = "The run did not finish. This is what it had found by then."
WORDS = {
    "fail": "failed",
    "error": "in error",
    "cannot_check": "not checked",
    "known_gap": "accepted as a gap",
    "advice": "left as advice",
    "pass": "passed",
}
_WORST_FIRST: tuple[Verdict, ...] = ("error", "fail", "cannot_check", "pass")
_LAST_LINES = 3


@dataclass
class Finding:
    """A property that has not passed, and those that have the same cause."""

    result: Result
    test: str
    again: str
    followers: list["Finding"] = field(default_factory=list)
    anchor: str = ""


@dataclass
class Section:
    """The report on one test class."""

    test: str
    #: Its last note is the kata's caveat.
    report: Report
    #: The command that repeats each property that has not passed.
    again: dict[str, str]
    has_begun: bool = True

    @property
    def counts(self) -> str:
        found = Counter[str](result.verdict for result in self.report.properties)
        return ", ".join(f"{found[it]} {words}" for it, words in WORDS.items() if found[it])

    def finding(self, result: Result) -> Finding:
        return Finding(result, self.test, self.again[result.name])

    def to_dict(self) -> dict[str, Any]:
        data = {"test": self.test, **self.report.to_dict()}
        for each in data["properties"]:
            if each["name"] in self.again:
                each["again"] = self.again[each["name"]]
        return data


@dataclass
class UncollectedFile:
    """One that failed to import or skipped itself, so that its properties are not even known."""

    path: str
    verdict: Verdict
    detail: str
    again: str

    @classmethod
    def of(cls, path: str, report: pytest.CollectReport) -> Self:
        again = shlex.join(["pytest", path])
        if isinstance(report.longrepr, tuple | list):  # A skip's file, line and reason.
            return cls(path, "cannot_check", str(report.longrepr[-1]), again)
        lines = [line for line in report.longreprtext.splitlines() if line.strip(" ^")]
        return cls(path, "error", "\n".join(lines[-_LAST_LINES:]), again)


@dataclass
class SessionFindings:
    seed: int
    sections: list[Section]
    uncollected: list[UncollectedFile] = field(default_factory=list)
    is_finished: bool = True
    #: How many failures pytest has reported in tests that are not properties.
    other_failures: int = 0
    date: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def has_begun(self) -> bool:
        return any(section.has_begun for section in self.sections)

    @property
    def verdict(self) -> Verdict:
        found = {section.report.verdict for section in self.sections}
        found |= {file.verdict for file in self.uncollected}
        return min(found, key=_WORST_FIRST.index) if self.has_begun else "error"

    @property
    def notes(self) -> list[str]:
        """What a reader has to know about the run as a whole."""
        others = f"pytest also reported {self.other_failures} failure(s) in other tests."
        return [
            *[NOTHING_RAN] * (not self.has_begun),
            *[UNFINISHED] * (not self.is_finished),
            *[others] * bool(self.other_failures),
        ]

    @cached_property
    def findings(self) -> list[Finding]:
        """An obstacle that several classes have met, such as a server that is down, is one."""
        found: dict[object, Finding] = {}
        for file in self.uncollected:
            result = Result(file.path, file.verdict, detail=file.detail)
            found[file.path] = Finding(result, "not collected", file.again)
        for section in self.sections:
            for root, followers in by_cause(section.report.properties):
                if root.verdict != "pass":
                    group = [section.finding(result) for result in (root, *followers)]
                    first = found.setdefault(obstacle_of(root) or id(root), group[0])
                    first.followers += [finding for finding in group if finding is not first]
        for number, finding in enumerate(found.values(), start=1):
            finding.anchor = f"finding-{number}"
        return list(found.values())

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "verdict": self.verdict,
            "seed": self.seed,
            "date": self.date.isoformat(timespec="seconds"),
            "finished": self.is_finished,
            "notes": self.notes,
            "reports": [section.to_dict() for section in self.sections],
            "uncollected": [asdict(file) for file in self.uncollected],
            **({} if self.has_begun else {"error": NOTHING_RAN}),
        }

    def summary(self) -> list[str]:
        """The lines for the end of pytest's output."""
        lines, caveats = [], []
        for section in self.sections:
            report = section.report
            lines.append(f"{section.test}: {report.verdict} ({section.counts})")
            if section.has_begun:
                lines.append(f"  {report.kata}, profile {report.profile}, seed {report.seed}")
                own = [finding for finding in self.findings if finding.test == section.test]
                said = [line for finding in own for line in _in_brief(finding)]
                lines += [f"  {line}" for line in (*said, *report.notes[:-1])]
                caveats += report.notes[-1:]
        for file in self.uncollected:
            lines.append(f"{file.path}: {file.verdict} (not collected)")
        return [*map(printable, lines), *self.notes, *dict.fromkeys(caveats)]


def _in_brief(finding: Finding) -> list[str]:
    """pytest has shown the text of a failure, but not that of a skip or an xfail."""
    result, followers = finding.result, [it.result for it in finding.followers]
    if result.verdict == "advice" or result.obstacle == "method":
        return str(result).splitlines()
    if result.verdict == "fail":
        return [result.title, *filter(None, [indent(same_cause(followers), "  ")])]
    if result.verdict == "error":
        return [result.title + f", and {len(followers)} more with it" * bool(followers)]
    return []
