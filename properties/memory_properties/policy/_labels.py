"""Five labels, each followed by its answer, in text or Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from memory_properties.policy._answers import (
    is_placeholder,
    no_answer,
    no_refusal,
    plain,
    quoted,
    refuses_nothing,
    substance,
)
from memory_properties.policy._faults import Fault, Rule
from memory_properties.policy._periods import names_a_period
from memory_properties.policy._sections import LEAD, MARK, RULE, Page

LABELS = ("STORED", "WHY", "CORRECTED BY", "EXPIRES", "WE REFUSE TO REMEMBER")
SHORTEST_ANSWER = 12
SHORTEST_POLICY = 120

_NAME = "|".join(label.replace(" ", r"[\s_-]{1,3}") for label in LABELS)
_AT_START = re.compile(
    rf"(?P<lead>{LEAD})(?P<name>{_NAME})(?![^\W_])(?P<close>{MARK})(?:\s?\([^()]*\){MARK})?"
    r"(?P<gap>\s*+)(?P<sign>\??:|[-=]>|[=?;|→–—]|-+(?!\w)|\.++)?(?:[*_`]++(?!\w)|#++$)?",
    re.IGNORECASE,
)
_IN_LINE = re.compile(rf"(?<![^\W_])(?P<name>{_NAME}){MARK}\s?:", re.IGNORECASE)
_ANY_NAME = re.compile(rf"\b(?:{_NAME})\b", re.IGNORECASE)
_POINTER = re.compile(r"\b(?:see|same|as|ditto|above|below|and|the|section)\b", re.IGNORECASE)
_BULLET = re.compile(r"\s*[-+*•]\s")

# How sure we are that a word is a label, and not part of a wrapped answer. See `find`.
_CERTAIN, _LIKELY, _POSSIBLE, _BARE_WORD = range(4)


@dataclass
class Entry:
    """One label, where it stands, and the lines of its answer."""

    label: str
    line: int
    start: int
    end: int
    doubt: int = _CERTAIN
    lead: str = ""
    answer: list[str] = field(default_factory=list)

    @property
    def nested(self) -> bool:
        return self.lead.startswith(("  ", "\t"))

    @property
    def style(self) -> tuple[int, int, bool]:
        return self.doubt, self.lead.count("#"), bool(_BULLET.match(self.lead))


def find(lines: list[str]) -> list[Entry]:
    """Every label in the text, with its answer.

    "stored" and "expires" are also ordinary words, and wrapping can put one at the start of a line.
    So of the places where a label might be, only the surest count, and the rest are prose.
    """
    candidates = [entry for n, line in enumerate(lines, 1) for entry in _candidates(n, line)]
    for entry in candidates:
        alone = entry.start == 0 and entry.end == len(lines[entry.line - 1])
        if alone and RULE.match("".join(lines[entry.line : entry.line + 1])):  # It is underlined.
            entry.doubt = min(entry.doubt, _LIKELY)
    found = _surest(_without_bare_words(candidates, lines))
    if _opens_with_an_introduction(found, lines):
        del found[0]

    page = Page(lines, [(entry.line, entry.start, entry.end) for entry in found])
    entries: list[Entry] = []
    for index, entry in enumerate(found):
        entry.answer = page.answer(index, entry.lead)
        if entries and entries[-1].label == entry.label:  # "## Why", and under it "Why: ...".
            entries[-1].answer += entry.answer
        else:
            entries.append(entry)
    return entries


def in_columns(titles: list[str], rows: dict[int, list[str]]) -> list[Entry]:
    """The entries of a table whose columns are the five labels. Any other table has none."""
    labels = [canonical(plain(title)) for title in titles]
    if sorted(labels) != sorted(LABELS):
        return []
    return [
        Entry(label, line, 0, 0, answer=cells[index : index + 1])
        for line, cells in rows.items()
        for index, label in enumerate(labels)
    ]


def judge(entries: list[Entry]) -> Iterator[Fault]:
    found = {entry.label for entry in entries}
    for label in LABELS:
        if label not in found:
            yield Fault(1, Rule.PRESENT, f'{label} is missing. Start a line with "{label}:".')
    yield from filter(None, map(_fault, entries))
    length = sum(len(entry.label) + len(substance(entry.answer)) for entry in entries)
    if entries and length < SHORTEST_POLICY:
        yield Fault(
            1,
            Rule.SPECIFIC,
            f"The policy is too short: its labels and answers come to {length} characters, "
            f"and need at least {SHORTEST_POLICY}.",
        )


def canonical(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).upper()


def _fault(entry: Entry) -> Fault | None:
    answer = substance(entry.answer)
    rule = Rule.REFUSES if entry.label == LABELS[-1] else Rule.ANSWERED
    if not answer:
        return Fault(entry.line, rule, no_answer(entry.label, " ".join(entry.answer)))
    # An answer may start with an aside such as "- Why: ...", but has to say more than that.
    answer = substance(_own_lines(entry)) or answer
    if _IN_LINE.match(answer) or is_placeholder(_POINTER.sub("", _ANY_NAME.sub("", answer))):
        message = f"{entry.label} needs an answer of its own: {quoted(answer)} points to another."
        return Fault(entry.line, rule, message)
    if rule is Rule.REFUSES and refuses_nothing(answer):
        return Fault(entry.line, rule, no_refusal(entry.label, answer))
    if len(answer) < SHORTEST_ANSWER and not (entry.label == "EXPIRES" and names_a_period(answer)):
        message = (
            f"{entry.label} is too short: {quoted(answer)} has {len(answer)} characters, "
            f"and needs at least {SHORTEST_ANSWER}."
        )
        return Fault(entry.line, Rule.SPECIFIC, message)
    return None


def _own_lines(entry: Entry) -> Iterator[str]:
    """An answer, less any repeat of its label and any bullet that starts with another label."""
    for line in entry.answer:
        match = _AT_START.match(line)
        if not match or not (match["sign"] or "").endswith(":"):
            yield line
        elif canonical(match["name"]) == entry.label:
            yield line[match.end() :]
        elif not _BULLET.match(line):
            yield line


def _without_bare_words(candidates: list[Entry], lines: list[str]) -> list[Entry]:
    written = [(entry, lines[entry.line - 1][: entry.end]) for entry in candidates]
    sure = [text for entry, text in written if entry.doubt < _POSSIBLE]
    # Among labels in lower case, "why;" is a slip for "why:". Among others it is wrapped prose.
    lower = all(map(str.islower, sure))
    return [
        entry
        for entry, text in written
        if entry.doubt != _BARE_WORD or not sure or (lower and text.endswith(";"))
    ]


def _surest(candidates: list[Entry]) -> list[Entry]:
    """For each label, the places that look most like the page's other labels."""
    styled = {(entry.style, entry.label) for entry in candidates if not entry.nested}
    counts = Counter(style for style, _ in styled)
    shared = {style: (style[0], -count) for style, count in counts.items() if count >= 3}
    usual = {style for style in shared if shared[style] == min(shared.values())}

    def rank(entry: Entry) -> tuple[bool, int, bool]:
        # A bullet nested under one label is part of its answer, whatever it starts with.
        return entry.nested or entry.style not in usual, entry.doubt, entry.nested

    best = {
        label: min((rank(entry) for entry in candidates if entry.label == label), default=None)
        for label in LABELS
    }
    return [entry for entry in candidates if rank(entry) == best[entry.label]]


def _opens_with_an_introduction(found: list[Entry], lines: list[str]) -> bool:
    """Whether the first label is a "Why" title, and one WHY more than the policy needs."""
    labels = [entry.label for entry in found]
    if labels[:1] != ["WHY"] or labels[1:2] == ["WHY"]:
        return False
    is_title = plain(lines[found[0].line - 1]).strip("#? ").upper() == "WHY"
    return is_title and labels.count("WHY") > max(1, labels.count("STORED"))


def _candidates(number: int, line: str) -> Iterator[Entry]:
    end = 0
    if (match := _AT_START.match(line)) and (doubt := _doubt(match)) is not None:
        end = match.end()
        yield Entry(canonical(match["name"]), number, 0, end, doubt, match["lead"])
    for match in _IN_LINE.finditer(line, end):
        before = line[end : match.start()].rstrip(" \t*_`")
        end = match.end()
        if match["name"].isupper() or not before or before[-1] in ".;,|/":
            yield Entry(canonical(match["name"]), number, match.start(), end, _POSSIBLE)


def _doubt(match: re.Match[str]) -> int | None:
    """How doubtful a label at the start of a line is, or None if it is only a word there."""
    name, sign = match["name"], match["sign"] or ""
    if "](#" in match[0] and "#" not in match["lead"]:  # A link in a table of contents.
        return None
    alone = match.end() == len(match.string)
    bold = bool(match["close"]) or ("*" in match["lead"][-1:] and match[0].endswith("*"))
    if sign.endswith(":") or (alone and (bold or name.isupper() or "#" in match["lead"])):
        # In "WHY: it says what is\nstored: names", the capitals elsewhere settle it.
        return _LIKELY if name.islower() and not match["lead"].strip() else _CERTAIN
    if sign == ";" and name.islower() and not match["lead"].strip():
        return _BARE_WORD
    if bold or (sign and sign != "."):
        return _LIKELY
    if alone and not sign:
        return _BARE_WORD if match[0].strip().islower() and not match["lead"].strip() else _POSSIBLE
    # A line that is all in capitals, such as "STORED DATA POLICY", is a title.
    if (name.isupper() and not match.string.isupper()) or match["gap"].startswith(("  ", "\t")):
        return _POSSIBLE
    return None
