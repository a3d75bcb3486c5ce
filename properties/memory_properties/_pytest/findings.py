"""What a pytest run has found, and what it has not got to."""

import shlex
from collections import Counter
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Self

import pytest

from memory_properties._base.display import printable
from memory_properties._base.report import FORMAT, Report, Result, Verdict, by_cause, same_cause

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
_LAST_LINES = 8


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
        return cls(path, "error", "\n".join(report.longreprtext.splitlines()[-_LAST_LINES:]), again)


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

    def causes(self) -> dict[tuple[str, str] | None, str]:
        """By test class and property: the property that has the same cause, and shows it."""
        return {
            (section.test, follower.name): root.name
            for section in self.sections
            for root, followers in by_cause(section.report.properties)
            for follower in followers
        }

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
                lines += [f"  {line}" for line in _in_brief(report)]
                caveats += report.notes[-1:]
        for file in self.uncollected:
            lines.append(f"{file.path}: {file.verdict} (not collected)")
        return [*map(printable, lines), *self.notes, *dict.fromkeys(caveats)]


def _in_brief(report: Report) -> list[str]:
    lines = []
    for result, followers in by_cause(report.properties):
        if result.verdict in ("fail", "error", "advice") or result.obstacle == "method":
            lines += [result.title, *(f"    {line}" for line in _why(result, followers))]
    return [*lines, *report.notes[:-1]]


def _why(result: Result, followers: list[Result]) -> list[str]:
    """pytest shows the text of a failure, but of a skip or an xfail only if it is asked to."""
    lines = result.detail.splitlines() if result.obstacle == "method" else []
    if result.verdict == "advice":
        lines.append(result.law)
    return [*lines, *filter(None, [same_cause(followers)])]
