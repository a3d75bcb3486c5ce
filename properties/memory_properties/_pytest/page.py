"""The outline that the HTML and the Markdown report share: what needs a reader comes first."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from memory_properties._base.environment import environment
from memory_properties._base.report import SYMBOLS, Result, by_cause, obstacle_of
from memory_properties._pytest.findings import Section, SessionFindings
from memory_properties._pytest.markup import Inline, Markup, Span

#: The parts of the page, by the verdicts that they hold.
PARTS = {
    "error": "Errors",
    "fail": "Failed",
    "known_gap": "Known gaps",
    "advice": "Advice",
    "cannot_check": "Not checked",
}


@dataclass
class Finding:
    """One cause, and every property that it has kept from passing."""

    result: Result
    test: str
    again: str
    #: The others, each with its test class and its command.
    followers: list["Finding"] = field(default_factory=list)
    anchor: str = ""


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
    blocks.append(out.heading(2, "What a pass leaves open", anchor="limits"))
    blocks.append(out.items(list(_limits(session))))
    blocks.append(out.heading(2, "All properties", anchor="pass"))
    blocks += [_section(section, out) for section in session.sections]
    versions = [[f"{name} {version}"] for name, version in environment().items()]
    return out.page(title, [*blocks, out.fold(["Environment"], [out.items(versions)])])


def _parts(session: SessionFindings) -> dict[str, list[Finding]]:
    """An obstacle that several classes have met, such as a server that is down, is one finding."""
    found: dict[object, Finding] = {}
    for file in session.uncollected:
        result = Result(file.path, file.verdict, detail=file.detail)
        found[file.path] = Finding(result, "not collected", file.again)
    for section in session.sections:
        for result, followers in by_cause(section.report.properties):
            if result.verdict == "pass":
                continue
            group = [
                Finding(it, section.test, section.again[it.name]) for it in (result, *followers)
            ]
            first = found.setdefault(obstacle_of(result) or (section.test, result.name), group[0])
            first.followers += [finding for finding in group if finding is not first]
    for number, finding in enumerate(found.values(), start=1):
        finding.anchor = f"finding-{number}"
    parts = {it: [one for one in found.values() if one.result.verdict == it] for it in PARTS}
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
        limits = Span("with limits", to="limits")
        yield [_marked("pass", f"Passed: {passed}", to="pass"), ", ", limits]


def _title(finding: Finding, to: str = "") -> list[Inline]:
    result, more = finding.result, len(finding.followers)
    where = f"{f' and {more} more' * bool(more)} · {finding.test}"
    reason = [f" — {result.reason}"] if result.reason else []
    return [_marked(result.verdict, result.name, to), Span(where, "aside"), *reason]


def _finding(finding: Finding, out: Markup) -> str:
    result = finding.result
    body = [out.verbatim(result.detail), out.verbatim(finding.again)]
    body += [out.paragraph(Span(note, "law")) for note in result.notes if result.reason]
    if finding.followers:
        others = [block for it in finding.followers for block in _follower(it, out)]
        body.append(
            out.fold([f"{len(finding.followers)} more, probably for the same reason"], others)
        )
    return out.fold(_title(finding), body, finding.anchor, result.verdict in ("fail", "error"))


def _follower(finding: Finding, out: Markup) -> Iterator[str]:
    yield out.paragraph(*_title(finding))
    if finding.result.verdict == "fail":
        yield out.verbatim(finding.result.detail)
    yield out.verbatim(finding.again)


def _limits(session: SessionFindings) -> Iterator[list[Inline]]:
    """What holds for every class is said once."""
    classes: dict[str, list[str]] = {}
    for section in session.sections:
        report = section.report
        beside_a_gap = {note for it in report.properties if it.reason for note in it.notes}
        for note in report.notes:
            if note not in beside_a_gap:
                classes.setdefault(note, []).append(section.test.partition("::")[2])
    for note, names in classes.items():
        where = f" · {', '.join(names)}" * (len(names) < len(session.sections))
        yield [Span(note, "law"), Span(where, "aside")]


def _section(section: Section, out: Markup) -> str:
    report = section.report
    options = [Span(f"{name}={value}", "code") for name, value in report.options.items()]
    body = [
        out.paragraph(f"{report.kata}, profile {report.profile}, seed {report.seed}"),
        *(out.paragraph(option) for option in options),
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
