"""The outline that the HTML and the Markdown report share: what needs a reader comes first."""

from collections.abc import Iterator

from memory_properties._base.environment import environment
from memory_properties._base.report import SYMBOLS, Result
from memory_properties._pytest.findings import Finding, Section, SessionFindings
from memory_properties._pytest.markup import Inline, Markup, Span

#: The parts of the page, by the verdicts that they hold.
PARTS = {
    "error": "Errors",
    "fail": "Failed",
    "known_gap": "Known gaps",
    "advice": "Advice",
    "cannot_check": "Not checked",
}


def page(session: SessionFindings, out: Markup) -> str:
    title, parts = f"Memory properties: {session.verdict}", _parts(session)
    date = session.date.strftime("%Y-%m-%d %H:%M UTC")
    blocks = [
        out.heading(1, "Memory properties: ", _marked(session.verdict, session.verdict)),
        out.paragraph(Span(f"{date}, seed {session.seed}", "aside")),
        *(out.paragraph(Span(note, "cannot_check")) for note in session.notes),
        out.items(list(_contents(session, parts))),
    ]
    for verdict, findings in parts.items():
        blocks.append(out.heading(2, PARTS[verdict], anchor=verdict))
        blocks += [_finding(finding, out) for finding in findings]
    notes = _common_notes(session)
    blocks.append(out.heading(2, "All properties, and their limits", anchor="pass"))
    blocks.append(out.items([[note] for note in notes]))
    blocks += [_section(section, notes, out) for section in session.sections]
    versions = [[f"{name} {version}"] for name, version in environment().items()]
    return out.page(title, [*blocks, out.fold(["Environment"], [out.items(versions)])])


def _parts(session: SessionFindings) -> dict[str, list[Finding]]:
    parts = {it: [one for one in session.findings if one.result.verdict == it] for it in PARTS}
    return {verdict: findings for verdict, findings in parts.items() if findings}


def _contents(session: SessionFindings, parts: dict[str, list[Finding]]) -> Iterator[list[Inline]]:
    for verdict, findings in parts.items():
        if verdict in ("error", "fail"):
            yield from (_title(finding, to=finding.anchor) for finding in findings)
        else:
            count = sum(1 + len(finding.followers) for finding in findings)
            yield [_marked(verdict, f"{PARTS[verdict]}: {count}", to=verdict)]
    results = [result for section in session.sections for result in section.report.properties]
    if passed := sum(result.verdict == "pass" for result in results):
        yield [_marked("pass", f"Passed: {passed}", to="pass")]


def _title(finding: Finding, to: str = "") -> list[Inline]:
    result, more = finding.result, len(finding.followers)
    where = f"{f' and {more} more' * bool(more)} · {finding.test}"
    reason = [f" — {result.reason}"] if result.reason else []
    return [_marked(result.verdict, result.name, to), Span(where, "aside"), *reason]


def _finding(finding: Finding, out: Markup) -> str:
    result = finding.result
    body = [out.verbatim(result.detail), out.verbatim(finding.again)]
    body += [out.paragraph(note) for note in result.notes if result.reason]
    if finding.followers:
        others = [block for it in finding.followers for block in _follower(it, out)]
        doubt = "probably " * (result.verdict == "fail")
        body.append(
            out.fold([f"{len(finding.followers)} more, {doubt}for the same reason"], others)
        )
    return out.fold(_title(finding), body, finding.anchor, result.verdict in ("fail", "error"))


def _follower(finding: Finding, out: Markup) -> Iterator[str]:
    yield out.paragraph(*_title(finding))
    if finding.result.verdict == "fail":
        yield out.verbatim(finding.result.detail)
    yield out.verbatim(finding.again)


def _common_notes(session: SessionFindings) -> list[str]:
    """The caveats, and the notes that every class has. A gap's notes stand beside the gap."""
    reports = [section.report for section in session.sections if section.has_begun]
    of_gaps = {note for it in session.findings if it.result.reason for note in it.result.notes}
    common = (
        note
        for report in reports
        for note in report.notes
        if note == report.notes[-1] or all(note in other.notes for other in reports)
    )
    return [note for note in dict.fromkeys(common) if note not in of_gaps]


def _section(section: Section, common_notes: list[str], out: Markup) -> str:
    report = section.report
    options = [Span(f"{name}={value}", "code") for name, value in report.options.items()]
    notes = [note for note in report.notes if note not in common_notes]
    body = [
        out.paragraph(f"{report.kata}, profile {report.profile}, seed {report.seed}"),
        *map(out.paragraph, options),
        *map(out.paragraph, notes),
        out.items([_row(result) for result in report.properties]),
    ]
    title = [_marked(report.verdict, section.test), Span(f" · {section.counts}", "aside")]
    return out.fold(title, body)


def _row(result: Result) -> list[Inline]:
    facts = [result.verdict, result.kind, f"{result.examples:,} examples"]
    if result.crash_states is not None:
        facts.append(f"{result.crash_states:,} crash states")
    if result.without:
        facts.append(f"not checked with {', '.join(result.without)}")
    law, aside = Span(f" {result.law} ", "law"), Span(f"({'; '.join(facts)})", "aside")
    return [_marked(result.verdict, result.name), law, aside]


def _marked(verdict: str, text: str, to: str = "") -> Span:
    return Span(f"{SYMBOLS[verdict]} {text}", verdict, to)
