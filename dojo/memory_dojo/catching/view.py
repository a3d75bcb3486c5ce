"""Findings as a learner reads them: the score, who caught what, and the one thing to do next."""

from collections.abc import Iterator
from textwrap import indent

from memory_dojo.catalog import Exercise, Kata, read_toml
from memory_dojo.catching.findings import Findings
from memory_dojo.display import Line
from memory_properties import Report, Result

RIGHT_ONES_PASS, ALL_ARE_CAUGHT, SUSPECT = "no_false_alarm", "catches_them_all", "catches_suspect_"
MOST_EVENTS = 6
ADVICE = "Does the test demand something that the task does not?"


def findings_lines(kata: Kata, findings: Findings) -> Iterator[Line]:
    """A false alarm comes first. A survivor comes last, where the eye is when the output ends."""
    if findings.false_alarms:
        yield from _headed("✗ False alarm: ", _false_alarm(findings))
    yield _score(findings), "bold green" if findings.verdict == "pass" else "bold"
    yield from ((f"  {line}", "") for line in _particulars(kata, findings))
    if findings.survived and not findings.false_alarms:
        survivor = findings.survived[0]
        yield from _headed("✗ ", f"Suspect {survivor.number} survives.\n{survivor.nudge}")


def as_report(exercise: Kata, findings: Findings) -> Report:
    """An exercise has two stages, so that the watch, hints and XP can treat it as a kata."""
    report = Report(exercise.name, findings.seed, "quick", error=findings.error)
    if findings.error is not None:
        return report
    if findings.false_alarms:
        report.properties = [Result(RIGHT_ONES_PASS, "fail", detail=_false_alarm(findings))]
        return report
    story = [_score(findings), *_particulars(exercise, findings)]
    if findings.survived:
        survivor = findings.survived[0]
        detail = "\n".join([survivor.nudge, "", *story])
        last = Result(f"{SUSPECT}{survivor.number}", "fail", detail=detail)
    else:
        last, report.notes = Result(ALL_ARE_CAUGHT, "pass"), story
    report.properties = [Result(RIGHT_ONES_PASS, "pass"), last]
    return report


def _headed(mark: str, content: str) -> Iterator[Line]:
    heading, *lines = content.splitlines()
    yield mark + heading, "bold red"
    yield from ((f"  {line}", "") for line in lines)


def _false_alarm(findings: Findings) -> str:
    suspect, (run, *_) = next(iter(findings.false_alarms.items()))
    which = f"{run.name} fails on a right solution, {suspect.name}."
    return "\n".join([which, indent(run.failure, "  "), *[ADVICE] * run.is_a_claim])


def _score(findings: Findings) -> str:
    caught, missed = len(findings.caught), len(findings.survived)
    ending = "" if findings.false_alarms else ", with no false alarm"
    return f"Your tests caught {caught} of {caught + missed} wrong solutions{ending}."


def _particulars(kata: Kata, findings: Findings) -> Iterator[str]:
    names = [run.name for run in findings.tests if run.name not in findings.left_out]
    if isinstance(kata, Exercise) and read_toml(kata.folder / "rules.toml").get("table") and names:
        yield from _table(findings, names)
    else:
        for name in names:
            if catch := [it.name for it, tests in findings.caught.items() if name in tests]:
                yield f"{name} caught {', '.join(catch)}"
    for name, reason in findings.left_out.items():
        yield f"{name} does not count: {reason}."
    for run in findings.tests:
        if run.obstacle:
            yield f"{run.name} could not run: {run.obstacle}"
        if run.events and not run.failure:
            yield f"The {run.examples} examples of {run.name}:"
            for event, count in sorted(run.events.items(), key=lambda it: -it[1])[:MOST_EVENTS]:
                yield f"{count / run.examples:4.0%} {event}"
    if findings.not_judged:
        yield f"Not judged on this machine: {', '.join(it.name for it in findings.not_judged)}"


def _table(findings: Findings, names: list[str]) -> Iterator[str]:
    """A row for each test and a column for each wrong solution."""
    suspects = sorted([*findings.caught, *findings.survived], key=lambda it: it.number)
    width = max(map(len, names))
    yield f"{'Suspect':{width}} " + "".join(f"{it.number:>3}" for it in suspects)
    for name in names:
        marks = ("✓" if name in findings.caught.get(it, ()) else "·" for it in suspects)
        yield f"{name:{width}} " + "".join(f"{mark:>3}" for mark in marks)
    yield ", ".join(f"{it.number}={it.name}" for it in findings.caught)
