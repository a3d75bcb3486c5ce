"""Five labels, each followed by its answer, in text or Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from memory_properties.policy._answers import is_placeholder, no_answer, plain, quoted, substance
from memory_properties.policy._faults import Fault, Rule

LABELS = ("STORED", "WHY", "CORRECTED BY", "EXPIRES", "WE REFUSE TO REMEMBER")
SHORTEST_ANSWER = 12
SHORTEST_POLICY = 120

_NAME = "|".join(label.replace(" ", r"[\s_-]{1,3}") for label in LABELS)
# Whatever may come before a line's first word: indent, bullet, number, heading, bold, emoji.
_LEAD = r"(?:\[x\]|\(?(?:\d{1,2}(?:\.\d)?|[a-e]|[iv]{1,3})[.)]|\d(?=\W)|[\W_])*+"
_MARK = r"[*_`\"'\]]*+"
_AT_START = re.compile(
    rf"(?P<lead>{_LEAD})(?P<name>{_NAME})(?![^\W_])(?P<close>{_MARK})(?:\s?\([^()]*\){_MARK})?"
    r"(?P<gap>\s*+)(?P<sign>\??:|[-=]>|[=?|→–—]|-+(?!\w)|\.++)?(?:[*_`]++(?!\w)|#++$)?",
    re.IGNORECASE,
)
_IN_LINE = re.compile(rf"(?<![^\W_])(?P<name>{_NAME}){_MARK}\s?:", re.IGNORECASE)
_ANY_NAME = re.compile(rf"\b(?:{_NAME})\b", re.IGNORECASE)
_POINTER = re.compile(r"\b(?:see|same|as|ditto|above|below|and|the|section)\b", re.IGNORECASE)
_OTHER_LABEL = re.compile(rf"(?P<lead>{_LEAD})(?P<name>[A-Za-z][A-Za-z ]{{2,30}}){_MARK}:")
_ABOUT_THE_FILE = re.compile(
    r"(?:last )?(?:owner|author|contact|version|date|updated|reviewed|approved|signed)(?: by| on)?",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*([-=_*~])(?: ?\1){2,}+$")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s|$)")
_LIST_OR_INDENT = re.compile(r"\s|[-+*•|>]\s|\d+[.)]\s")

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


def find(lines: list[str]) -> list[Entry]:
    """Every label in the text, with its answer.

    "stored" and "expires" are also ordinary words, and wrapping can put one at the start of a line.
    So of the places where a label might be, only the surest count, and the rest are prose.
    """
    candidates = [entry for n, line in enumerate(lines, 1) for entry in _candidates(n, line)]
    for entry in candidates:
        alone = entry.start == 0 and entry.end == len(lines[entry.line - 1])
        if alone and _RULE.match("".join(lines[entry.line : entry.line + 1])):  # It is underlined.
            entry.doubt = min(entry.doubt, _LIKELY)
    if any(entry.doubt < _POSSIBLE for entry in candidates):
        candidates = [entry for entry in candidates if entry.doubt != _BARE_WORD]
    surest = {
        label: min((_rank(entry) for entry in candidates if entry.label == label), default=None)
        for label in LABELS
    }
    found = [entry for entry in candidates if _rank(entry) == surest[entry.label]]

    entries: list[Entry] = []
    for entry, following in zip(found, [*found[1:], None], strict=False):
        text = lines[entry.line - 1 : following.line if following else None]
        if following:
            text[-1] = text[-1][: following.start]
        entry.answer = _answer(entry, text[0][entry.end :], text[1:])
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
    if _IN_LINE.match(answer) or is_placeholder(_POINTER.sub("", _ANY_NAME.sub("", answer))):
        message = f"{entry.label} needs an answer of its own: {quoted(answer)} points to another."
        return Fault(entry.line, rule, message)
    if len(answer) < SHORTEST_ANSWER:
        message = (
            f"{entry.label} is too short: {quoted(answer)} has {len(answer)} characters, "
            f"and needs at least {SHORTEST_ANSWER}."
        )
        return Fault(entry.line, Rule.SPECIFIC, message)
    return None


def _rank(entry: Entry) -> tuple[int, bool]:
    # A bullet nested under one label is part of its answer, whatever it starts with.
    return entry.doubt, entry.lead.startswith(("  ", "\t"))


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
    alone = match.end() == len(match.string)
    bold = bool(match["close"]) or ("*" in match["lead"][-1:] and match[0].endswith("*"))
    if sign.endswith(":") or (alone and (bold or name.isupper() or "#" in match["lead"])):
        # In "WHY: it says what is\nstored: names", the capitals elsewhere settle it.
        return _LIKELY if name.islower() and not match["lead"].strip() else _CERTAIN
    if bold or (sign and sign != "."):
        return _LIKELY
    if alone and not sign:
        return _BARE_WORD if match[0].strip().islower() and not match["lead"].strip() else _POSSIBLE
    # A line that is all in capitals, such as "STORED DATA POLICY", is a title.
    if (name.isupper() and not match.string.isupper()) or match["gap"].startswith(("  ", "\t")):
        return _POSSIBLE
    return None


def _answer(entry: Entry, rest_of_line: str, below: list[str]) -> list[str]:
    """The text that belongs to a label. A footer or another section does not."""
    answer = [rest_of_line] if rest_of_line.strip(" \t#*_`|") else []
    level = entry.lead.count("#")
    after_gap = False
    for index, line in enumerate(below):
        if not line.strip(" \t>"):
            after_gap = True
        elif _RULE.match(line):
            if index or answer:  # Directly under a label, it is an underline.
                break
        elif heading := _HEADING.match(line):
            if not 0 < level < len(heading[1]):
                break
        elif _starts_something_else(entry, line) or (
            after_gap and answer and not _goes_on(answer[-1], line, in_section=level > 0)
        ):
            break
        else:
            answer.append(line)
            after_gap = False
    return answer


def _goes_on(previous: str, line: str, *, in_section: bool) -> bool:
    """Whether an answer continues after a blank line."""
    if is_placeholder(previous):
        return False
    listed = bool(_LIST_OR_INDENT.match(line))
    return in_section or listed or line[0].islower() or previous.endswith(":")


def _starts_something_else(entry: Entry, line: str) -> bool:
    """Whether the line is a label that is none of the five, such as "OWNER: ..."."""
    other = _OTHER_LABEL.match(line)
    if not other or other["lead"].strip("0123456789") != entry.lead.strip("0123456789"):
        return False
    name = other["name"]
    return (name.isupper() and len(name) > 3) or bool(_ABOUT_THE_FILE.fullmatch(name))
