"""The files that `--memory-report` writes. The two pages share one outline."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from memory_properties._base.environment import environment
from memory_properties._base.errors import UsageError
from memory_properties._base.report import SYMBOLS, Result
from memory_properties._pytest.findings import NOTHING_RAN, Section, SessionFindings
from memory_properties._pytest.markup import Html, Inline, Markdown, Markup, Span


def require_writable(path: Path) -> None:
    """Refuse a bad path before the tests run, not after."""
    if path.suffix.lower() not in _FORMATS:
        problem = "its name must end in .json, .md or .html"
    elif os.path.isdir(path):
        problem = "it is a folder"
    elif not os.path.isdir(path.parent):
        problem = f"there is no folder {path.parent}"
    elif not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        problem = "it cannot be written"
    else:
        return
    raise UsageError(f"--memory-report cannot use {path}: {problem}.")


def write_report(findings: SessionFindings, path: Path) -> None:
    path.write_text(_FORMATS[path.suffix.lower()](findings), encoding="utf-8")


def _json(findings: SessionFindings) -> str:
    return json.dumps({**findings.to_dict(), "environment": environment()}, indent=2) + "\n"


def _page(findings: SessionFindings, out: Markup) -> str:
    title = f"Memory properties: {findings.verdict}"
    overview: list[list[Inline]] = [
        [_code(each.test), each.report.kata, _verdict(each.report.verdict), each.counts]
        for each in findings.sections
    ]
    blocks = [
        out.heading(1, title),
        out.table(["Test class", "Kata", "Verdict", "Properties"], overview)
        if overview
        else out.paragraph(NOTHING_RAN),
        *(block for section in findings.sections for block in _section(section, out)),
        out.heading(2, "Environment"),
        out.items([[f"{name} {version}"] for name, version in environment().items()]),
    ]
    return out.page(title, blocks)


def _section(section: Section, out: Markup) -> Iterator[str]:
    report = section.report
    yield out.heading(2, _code(section.test))
    yield out.paragraph(
        _verdict(report.verdict),
        f" for {report.kata}, profile {report.profile}, seed {report.seed}.",
    )
    crashes = any(result.crash_states is not None for result in report.properties)
    columns = ["Property", "Law", "Verdict", "Examples", *["Crash states"] * crashes]
    yield out.table(columns, [_row(result)[: len(columns)] for result in report.properties])
    for result in report.properties:
        if result.name in section.again:
            yield out.heading(3, _verdict(result.verdict), " ", _code(result.name))
            yield out.verbatim(f"{result.detail}\nAgain: {section.again[result.name]}")
    gaps = [result for result in report.properties if result.verdict == "known_gap"]
    if gaps:
        yield out.heading(3, "Known gaps")
    for result in gaps:
        yield out.paragraph(_code(result.name), f": {result.reason}")
        yield out.verbatim(result.detail)
    yield out.heading(3, "Options")
    options: list[list[Inline]] = [
        [_code(name), ": ", _code(value)] for name, value in report.options.items()
    ]
    yield out.items(options or [["None were given."]])
    yield out.heading(3, "What was not checked")
    unjudged = [result for result in report.properties if result.verdict == "cannot_check"]
    for reason in dict.fromkeys(result.detail for result in unjudged):
        names = [result.name for result in unjudged if result.detail == reason]
        yield out.paragraph(_code(", ".join(names)))
        yield out.verbatim(reason)
    yield out.items([[note] for note in report.notes])


def _row(result: Result) -> list[Inline]:
    states = "" if result.crash_states is None else f"{result.crash_states:,}"
    law = Span(result.law, "law")
    return [_code(result.name), law, _verdict(result.verdict), f"{result.examples:,}", states]


def _code(text: str) -> Span:
    return Span(text, "code")


def _verdict(verdict: str) -> Span:
    return Span(f"{SYMBOLS[verdict]} {verdict}", verdict)


_FORMATS: dict[str, Callable[[SessionFindings], str]] = {
    ".json": _json,
    **dict.fromkeys([".md", ".markdown"], lambda findings: _page(findings, Markdown())),
    **dict.fromkeys([".html", ".htm"], lambda findings: _page(findings, Html())),
}
