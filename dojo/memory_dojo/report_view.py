"""A report as a learner reads it: the stages passed, and then the first failure."""

import shlex
from collections.abc import Iterator
from textwrap import indent

from memory_dojo.checking.job import PASSED_OVER
from memory_dojo.display import Line, columns, complain, show_rows, text, wrapped
from memory_properties import Report, Result
from memory_properties.supervising import by_cause

STYLES = {
    "pass": "green",
    "fail": "bold red",
    "error": "bold red",
    "cannot_check": "yellow",
    "known_gap": "yellow",
    "advice": "cyan",
}
COUNTED = {
    "known_gap": "accepted as known gaps",
    "advice": "left as advice",
    "cannot_check": "not judged",
}
ESCAPE = "stays_inside_its_directory"
AGAIN = "  Again: "


def print_report(report: Report, solution: str | None = None) -> None:
    if report.error is not None:
        return complain(report.error)
    for line in report_lines(report, solution):
        # A command stays on one line, to be copied.
        show_rows([text(*line)] if line[0].startswith(AGAIN) else wrapped([line], columns()))


def report_lines(report: Report, solution: str | None = None) -> Iterator[Line]:
    """`solution` is the path that was given with --solution, if one was."""
    yield from stage_lines(report)
    if first := first_failure(report):
        yield from opened(first)
        # An attempt on other people's files should not wait its turn.
        others = [result for result in report.failures if result is not first]
        for result in others:
            if result.name == ESCAPE:
                yield from opened(result)
        yield AGAIN + again(report, solution), "dim"
        if others:
            yield f"Also failing: {_in_brief(others, report)}", "dim"
    yield from note_lines(report)
    yield summary(report), STYLES[report.verdict]


def _in_brief(failures: list[Result], report: Report) -> str:
    """The names of those that have a cause of their own, and a count of the rest."""
    roots = [root for root, _ in by_cause(report.properties)]
    names = [result.name for result in failures if result in roots]
    following = len(failures) - len(names)
    if columns() and len(names) > 3:  # More would push the failure off a short screen.
        names[2:] = [f"and {len(names) - 2} more"]
    rest = [f"{following} more, probably as a consequence"] * bool(following)
    return "; ".join(filter(None, [", ".join(names), *rest]))


def note_lines(report: Report) -> Iterator[Line]:
    """What limits a pass does not matter yet beside a failure."""
    fails = first_failure(report) is not None
    return ((note, "dim") for note in report.notes if not fails or note == PASSED_OVER)


def first_failure(report: Report) -> Result | None:
    return next((it for it in report.properties if it.verdict in ("fail", "error")), None)


def stage_lines(report: Report) -> Iterator[Line]:
    """The properties before the first failure. Without one, says why any has not passed."""
    first = first_failure(report)
    stages = report.properties[: report.properties.index(first)] if first else report.properties
    explained: set[str] = set()
    for result in stages:
        needs_a_word = result.verdict in ("cannot_check", "advice")
        if needs_a_word and not first and result.detail not in explained:
            explained.add(result.detail)
            yield from opened(result)
        else:
            yield result.title, STYLES[result.verdict]


def again(report: Report, solution: str | None) -> str:
    """The command that repeats this run."""
    words = ["kata", "check", report.kata, *(["--solution", solution] if solution else [])]
    profile = [] if report.profile == "quick" else ["--profile", report.profile]
    return shlex.join([*words, *profile, "--seed", str(report.seed)])


def opened(result: Result) -> Iterator[Line]:
    yield result.title, STYLES[result.verdict]
    for line in indent(result.detail, "  ").splitlines():
        yield line, "bold" if line.lstrip().startswith(("expected ", "got ")) else ""


def summary(report: Report) -> str:
    verdicts = [result.verdict for result in report.properties]
    counts = [f"{verdicts.count('pass')} of {len(verdicts)} properties hold"]
    for verdict, words in COUNTED.items():
        if verdict in verdicts:
            counts.append(f"{verdicts.count(verdict)} {words}")
    return f"{report.kata}: {report.verdict} ({', '.join(counts)})"
