"""What a pytest run found, put together from the outcomes of its single tests."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from memory_properties._base.display import printable
from memory_properties._base.report import FORMAT, Report, Result, Verdict
from memory_properties._engine.rejections import Rejections

NOT_RUN = "Its test was not selected, or the run ended before it."
NOTHING_RAN = "No test made by tests() ran."
WORDS = {
    "pass": "passed",
    "fail": "failed",
    "error": "in error",
    "known_gap": "accepted as a gap",
    "cannot_check": "not checked",
}
_WORST_FIRST: tuple[Verdict, ...] = ("error", "fail", "cannot_check", "pass")


@dataclass
class Outcome:
    """What one test knows when it ends. It travels as JSON, which xdist can carry."""

    #: The test's class, and the property that it judged.
    test: str
    name: str
    #: Every property of the class with its law, whether it runs or not.
    laws: dict[str, str]
    #: All that this process has found for the class so far.
    report: Report
    again: str
    rejections: Rejections
    #: What a pass of this kata does not show.
    caveat: str

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=list)

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        report = Report(**data["report"])
        report.properties = [Result(**each) for each in data["report"]["properties"]]
        return cls(**{**data, "report": report, "rejections": Rejections(**data["rejections"])})


@dataclass
class Section:
    """The report on one test class."""

    test: str
    #: Its last note is the kata's caveat.
    report: Report
    #: The command that repeats each property that needs attention.
    again: dict[str, str]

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
class SessionFindings:
    seed: int
    sections: list[Section]

    @property
    def verdict(self) -> Verdict:
        found = {section.report.verdict for section in self.sections}
        return next((verdict for verdict in _WORST_FIRST if verdict in found), "error")

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "verdict": self.verdict,
            "seed": self.seed,
            "reports": [section.to_dict() for section in self.sections],
            **({} if self.sections else {"error": NOTHING_RAN}),
        }

    def summary(self) -> list[str]:
        """The lines for the end of pytest's output."""
        lines, caveats = [], []
        for section in self.sections:
            report = section.report
            lines.append(f"{section.test}: {report.verdict} ({section.counts})")
            lines.append(f"  {report.kata}, profile {report.profile}, seed {report.seed}")
            lines += [f"  {note}" for note in report.notes[:-1]]
            caveats += report.notes[-1:]
        return [*map(printable, lines), *dict.fromkeys(caveats)] or [NOTHING_RAN]


def gather(outcomes: Iterable[str], seed: int) -> SessionFindings:
    by_class: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in map(Outcome.from_json, outcomes):
        by_class[outcome.test].append(outcome)
    return SessionFindings(seed, [_section(by_class[test]) for test in sorted(by_class)])


def _section(outcomes: list[Outcome]) -> Section:
    first = outcomes[0]
    results: dict[str, Result] = {}
    commands: dict[str, str] = {}
    rejections = Rejections()
    for outcome in outcomes:
        rejections.include(outcome.rejections)
        for result in outcome.report.properties:
            # A later test can show that a property which had passed is broken, never the reverse.
            known = results.get(result.name)
            if known is None or (known.verdict == "pass" and result.verdict != "pass"):
                results[result.name], commands[result.name] = result, outcome.again
    properties = [
        results.get(name, Result(name, "cannot_check", detail=NOT_RUN, law=law))
        for name, law in first.laws.items()
    ]
    # Each test knows only its own share of rejections, so that note is made again for the class.
    notes = [
        str(rejections) if note == str(outcome.rejections) else note
        for outcome in outcomes
        for note in outcome.report.notes
        if note != first.caveat
    ]
    report = replace(first.report, properties=properties, notes=[*sorted({*notes}), first.caveat])
    broken = [name for name, result in results.items() if result.verdict in ("fail", "error")]
    return Section(first.test, report, {name: commands[name] for name in broken})
