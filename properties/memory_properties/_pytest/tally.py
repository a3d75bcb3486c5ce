"""Putting the outcomes of single tests together, into a report on each class."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from typing import Self

from memory_properties._base.report import Report, Result, Verdict
from memory_properties._engine.rejections import Rejections
from memory_properties._pytest.findings import Section, SessionFindings

NOT_RUN = "Its test was not selected, or the run ended before it."


@dataclass
class Outcome:
    """What one test knows when it ends. It travels as JSON, which xdist can carry."""

    #: The test's class, and the property that it judged.
    test: str
    name: str
    #: Every property of the class, as it stands if it never runs.
    laws: list[Result]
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
        laws, rejections = [Result(**it) for it in data["laws"]], Rejections(**data["rejections"])
        return cls(**{**data, "laws": laws, "report": report, "rejections": rejections})


class Tally:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        #: By test id: the outcome that stands until the test has one of its own.
        self._planned: dict[str, Outcome] = {}
        self._outcomes: list[Outcome] = []

    def plan(self, outcomes: dict[str, str]) -> None:
        for test_id in outcomes.keys() - self._planned.keys():  # Each xdist worker sends them all.
            self._planned[test_id] = Outcome.from_json(outcomes[test_id])

    def subject(self, test_id: str) -> tuple[str, str] | None:
        """The test's class and property, if it is one of ours."""
        return (it.test, it.name) if (it := self._planned.get(test_id)) else None

    def stop(self, test_id: str, verdict: Verdict, why: str) -> None:
        """Say how the test has ended, should it never say so itself."""
        (result,) = self._planned[test_id].report.properties
        result.verdict, result.detail = verdict, why

    def add(self, outcome: str) -> None:
        self._outcomes.append(Outcome.from_json(outcome))

    def findings(self) -> SessionFindings:
        planned: dict[str, list[Outcome]] = defaultdict(list)
        heard: dict[str, list[Outcome]] = defaultdict(list)
        for outcome in self._planned.values():
            planned[outcome.test].append(outcome)
        for outcome in self._outcomes:
            heard[outcome.test].append(outcome)
        sections = [_section(planned[test], heard[test]) for test in sorted(planned)]
        return SessionFindings(self._seed, sections)


def _section(planned: list[Outcome], heard: list[Outcome]) -> Section:
    first = planned[0]
    results = {it.name: it for it in first.laws}
    commands = {name: first.again.replace(f"test_{first.name}", f"test_{name}") for name in results}
    results |= {outcome.name: outcome.report.properties[0] for outcome in planned}
    judged: set[str] = set()
    rejections = Rejections()
    for outcome in heard:
        rejections.include(outcome.rejections)
        for result in outcome.report.properties:
            # A later test can show that a property which had passed is broken, never the reverse.
            is_worse = results[result.name].verdict == "pass" != result.verdict
            if is_worse or result.name not in judged:
                results[result.name], commands[result.name] = result, outcome.again
            judged.add(result.name)
    # Each test knows only its own share of rejections, so that note is made again for the class.
    notes = {
        str(rejections) if note == str(outcome.rejections) else note
        for outcome in heard
        for note in outcome.report.notes
        if note != first.caveat
    }
    properties = list(results.values())
    report = replace(first.report, properties=properties, notes=[*sorted(notes), first.caveat])
    again = {it.name: commands[it.name] for it in properties if it.verdict != "pass"}
    return Section(first.test, report, again, any(it.detail != NOT_RUN for it in properties))
