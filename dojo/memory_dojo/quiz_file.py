"""Reading a quiz, ours or a teacher's. A fault is named together with its question."""

import json
from dataclasses import dataclass
from pathlib import Path

from memory_properties import UsageError

STAGES = ("pre", "check", "post")
FIELDS = ("stage", "question", "options", "correct", "explanation")
LARGEST = 2**20
_REPEATED = object()


@dataclass(frozen=True)
class Question:
    stage: str
    question: str
    options: list[str]
    correct: int
    explanation: str


@dataclass(frozen=True)
class Quiz:
    title: str
    questions: list[Question]


class _Fault(Exception):
    pass


def read_quiz(path: Path) -> Quiz:
    try:
        return _quiz(_load(path), path.stem)
    except _Fault as fault:
        raise UsageError(f"{path}: {fault}") from None


def _load(path: Path) -> object:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise _Fault(f"{error.strerror}.") from None
    if len(data) > LARGEST:
        raise _Fault("it is larger than 1 MB, the limit for a quiz.")
    try:
        return json.loads(data, object_pairs_hook=_marking_repeats)
    except UnicodeDecodeError:
        raise _Fault("it is not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        rest = error.doc[error.pos :].partition("\n")[0].strip()
        found = _short(rest) if rest else "the end of the line" if error.doc else "an empty file"
        raise _Fault(f"it is not valid JSON, at {place}: {error.msg}. Found {found}.") from None
    except (RecursionError, ValueError):
        raise _Fault("it is nested too deeply, or holds too long a number.") from None


def _marking_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last of two equal keys, and so hide a slip in copying."""
    found: dict[str, object] = {}
    for key, value in pairs:
        found[key] = _REPEATED if key in found else value
    return found


def _quiz(data: object, fallback_title: str) -> Quiz:
    if not isinstance(data, dict):
        raise _Fault('a quiz must be an object with "lesson", "title" and "questions".')
    entries = _field(data, "questions")
    if not isinstance(entries, list) or not entries:
        raise _Fault('"questions" must be a list of at least one question.')
    title = data.get("title") or data.get("lesson") or fallback_title
    questions = []
    for number, entry in enumerate(entries, 1):
        try:
            questions.append(_question(entry))
        except _Fault as fault:
            words = entry.get("question") if isinstance(entry, dict) else None
            name = f" ({_short(words)})" if isinstance(words, str) and words.strip() else ""
            raise _Fault(f"question {number}{name}: {fault}") from None
    return Quiz(_text(title, '"title"'), questions)


def _question(entry: object) -> Question:
    if not isinstance(entry, dict):
        raise _Fault(f"it must be an object with {', '.join(FIELDS)}, not {_short(entry)}.")
    stage, question, options, correct, explanation = (_field(entry, name) for name in FIELDS)
    if not isinstance(stage, str) or stage.strip().lower() not in STAGES:
        raise _Fault(f'"stage" must be "pre", "check" or "post", not {_short(stage)}.')
    if not isinstance(options, list) or len(options) < 2:
        raise _Fault(f'"options" must be a list of at least two answers, not {_short(options)}.')
    if type(correct) is not int or not 0 <= correct < len(options):
        allowed = f"a whole number from 0 to {len(options) - 1} (the first option is 0)"
        raise _Fault(f'"correct" must be {allowed}, not {_short(correct)}.')
    return Question(
        stage.strip().lower(),
        _text(question, '"question"'),
        [_text(option, f'entry {n} of "options"') for n, option in enumerate(options, 1)],
        correct,
        "" if explanation == "" else _text(explanation, '"explanation"'),
    )


def _field(entry: dict[str, object], name: str) -> object:
    if name not in entry:
        others = [key for key in entry if key.strip().lower() == name]
        spelling = f" Is {_short(others[0])} meant to be that?" if others else ""
        raise _Fault(f'"{name}" is missing.{spelling}')
    if entry[name] is _REPEATED:
        raise _Fault(f'"{name}" is given twice.')
    return entry[name]


def _text(value: object, what: str) -> str:
    if value is _REPEATED:
        raise _Fault(f"{what} is given twice.")
    if not isinstance(value, str):
        raise _Fault(f"{what} must be text in quotes, not {_short(value)}.")
    if not value.strip():
        raise _Fault(f"{what} is empty.")
    return value.strip()


def _short(value: object) -> str:
    shown = json.dumps(value, ensure_ascii=False, default=lambda repeated: "…")
    return shown if len(shown) <= 50 else shown[:48] + "…" + shown[-1]
