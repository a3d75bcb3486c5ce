"""Where the answer to a label ends. A footer or another section is no part of it."""

import re
from itertools import takewhile

from memory_properties.policy._answers import is_placeholder, plain

# Whatever may come before a line's first word: indent, bullet, number, heading, bold, emoji.
LEAD = r"(?:\[x\]|\(?(?:\d{1,2}(?:\.\d)?|[a-e]|[iv]{1,3})[.)]|\d(?=\W)|[\W_])*+"
MARK = r"[*_`\"'\]]*+"
RULE = re.compile(r"\s*([-=_*~])(?: ?\1){2,}+$")

_OTHER_LABEL = re.compile(rf"(?P<lead>{LEAD})(?P<name>[A-Za-z][A-Za-z ]{{2,30}}){MARK}:")
_ABOUT_THE_FILE = re.compile(
    r"(?:last )?(?:owner|author|contact|version|date|updated|reviewed|approved|signed)(?: by| on)?",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"notes?|(?:next )?review|status|scope|(?:open )?questions|appendix|references|see also"
    r"|change ?log|(?:revision|version) history|sign.?off|approvals?|contacts?(?: us)?|todo|fixme",
    re.IGNORECASE,
)
_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s|$)")
_LIST_OR_INDENT = re.compile(r"\s|[-+*•|>]\s|\d+[.)]\s")


class Page:
    """Reads the answers in order. A label is given as its line, and its start and end on it."""

    def __init__(self, lines: list[str], labels: list[tuple[int, int, int]]) -> None:
        self._lines, self._labels = lines, labels
        self._answers_beside = any(_has_text(lines[line - 1][end:]) for line, _, end in labels)
        #: The level of the heading that the next label stands under.
        self._level = _last_level(lines[: labels[0][0]], 1) if labels else 1

    def answer(self, index: int, lead: str) -> list[str]:
        line, _, end = self._labels[index]
        last, stop, _ = next(iter(self._labels[index + 1 : index + 2]), (None, None, None))
        text = self._lines[line - 1 : last]
        text[-1] = text[-1][:stop]
        if last is None:
            text[1:] = takewhile(lambda it: not _is_a_footer(it), text[1:])
        answer = [text[0][end:]] if _has_text(text[0][end:]) else []
        used = self._read_on(answer, lead, text[1:])
        self._level = _last_level([text[0], *text[1 + used :]], self._level)
        return answer

    def _read_on(self, answer: list[str], lead: str, below: list[str]) -> int:
        """Add to `answer` from the lines below its label, and count the lines that were used."""
        level = lead.count("#")
        after_gap = in_parts = False
        for index, line in enumerate(below):
            heading, other = _HEADING.match(line), _other_label(lead, line)
            if not line.strip(" \t>"):
                after_gap = True
            elif RULE.match(line):
                if index or answer:  # Directly under a label, it is an underline.
                    return index
            elif heading and level:
                if len(heading[1]) <= level:
                    return index
            elif heading or other:
                # Only an answer that starts with a title of its own is one that comes in parts.
                if (answer and not in_parts) or not self._is_a_part(line, other, after_gap):
                    return index
                in_parts, after_gap = True, False
                if other:  # "PROFILE: todo" is as empty as "todo".
                    rest = line.partition(":")[2]
                    answer.append(rest if is_placeholder(rest) else line)
            elif after_gap and answer and not _goes_on(answer[-1], line, in_parts or level > 0):
                return index
            else:
                answer.append(line)
                after_gap = False
        return len(below)

    def _is_a_part(self, line: str, other_label: str, after_gap: bool) -> bool:
        """Whether a heading or a label in capitals divides an answer, rather than follows it."""
        name = other_label or plain(line.strip("#: "))
        if _ABOUT_THE_FILE.fullmatch(name) or _CLOSING.fullmatch(name):
            return False
        # Where answers stand beside their labels, a blank line leaves the label behind.
        apart = after_gap and self._answers_beside
        if heading := _HEADING.match(line):
            return len(heading[1]) > max(self._level, 2 if apart else 1)
        return not apart


def _has_text(rest_of_line: str) -> bool:
    return bool(rest_of_line.strip(" \t#*_`|"))


def _is_a_footer(line: str) -> bool:
    """Below the last label, "Owner: ..." is about the file even if the labels look different."""
    other = _OTHER_LABEL.match(line)
    if not other or _LIST_OR_INDENT.match(line):
        return False
    return bool(_ABOUT_THE_FILE.fullmatch(other["name"]))


def _last_level(lines: list[str], default: int) -> int:
    return next((len(it[1]) for it in map(_HEADING.match, reversed(lines)) if it), default)


def _goes_on(previous: str, line: str, in_section: bool) -> bool:
    """Whether an answer continues after a blank line."""
    if is_placeholder(previous):
        return False
    listed = bool(_LIST_OR_INDENT.match(line))
    return in_section or listed or line[0].islower() or previous.endswith(":")


def _other_label(lead: str, line: str) -> str:
    """The name of a label that is written like ours and is none of the five, such as "OWNER"."""
    other = _OTHER_LABEL.match(line)
    if not other or other["lead"].strip("0123456789") != lead.strip("0123456789"):
        return ""
    name = other["name"]
    return name if (name.isupper() and len(name) > 3) or _ABOUT_THE_FILE.fullmatch(name) else ""
