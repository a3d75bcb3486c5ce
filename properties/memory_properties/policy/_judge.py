"""Read a policy, work out its shape, and hand it to that shape's rules."""

import json
import os
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from memory_properties.policy import _keys, _labels, _table
from memory_properties.policy._answers import visible_lines
from memory_properties.policy._faults import Fault, Judgement, Rule, UnreadablePolicy

DISCLAIMER = "This checks that a policy is complete. It cannot judge whether the policy is wise."
LARGEST_FILE = 1_000_000
NO_SHAPE = "no known shape"
TEMPLATE = """\
STORED: <what is kept>
WHY: <what it is for>
CORRECTED BY: <who can change it, and how>
EXPIRES: <when it goes>
WE REFUSE TO REMEMBER: <what is never kept>"""

_NO_POLICY = (
    "No policy found. Write five labels, a Markdown table of items, or, in JSON or TOML, "
    f"the keys {', '.join(_keys.KEYS)}."
)
_JSON_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]')
_TOML_KEY = re.compile(r"^[ \t]*+[\"']?(?:keep|delete|never)[\w-]*+[\"']?[ \t]*+=", re.I | re.M)
_FENCED = re.compile(
    r"^(?:```[ \t]*(?:json|toml)?[ \t]*\n|(?=\{\s*+\"))((?:(?!^```)[\s\S])*+)", re.I | re.M
)


def judge_file(path: str | os.PathLike[str]) -> Judgement:
    """Judge the policy in a file. Raises `UnreadablePolicy` with the cause if there is none."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)  # Not the size on disk: a pipe has none.
        if len(data) > LARGEST_FILE:
            raise UnreadablePolicy("it is over 1 MB, which is too large for a policy")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise UnreadablePolicy((error.strerror or str(error)).lower()) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UnreadablePolicy(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    return judge(text, suffix=path.suffix)


def judge(text: str, *, suffix: str = "") -> Judgement:
    """Judge a policy. A `suffix` of ".json" or ".toml" names its format; else the text tells."""
    if "\0" in text:
        raise UnreadablePolicy("it holds NUL bytes, so it is not text; save the file as UTF-8")
    text = re.sub(r"\r+\n|\r", "\n", text.removeprefix("\ufeff"))
    suffix = suffix.lower()
    if text.strip() and (suffix in (".json", ".toml") or _JSON_START.match(text)):
        return _judge_keys(text, is_toml=suffix == ".toml")

    lines = visible_lines(text)
    tables = _table.find(lines)
    in_columns = [entry for it in tables for entry in _labels.in_columns(it.titles, it.rows)]
    if in_columns:
        return _judgement("five labels", _labels.judge(in_columns))
    entries = _labels.find(lines)
    labels = len({entry.label for entry in entries})
    if tables and labels < 4:  # A legend may explain "why", "corrected by" and "expires".
        return _judgement("a table", _table.judge(tables))
    if labels < 3 and _keys.key_lines(text):
        source = _without_prose(text)
        if _JSON_START.match(source) or _TOML_KEY.search(source):
            return _judge_keys(source, is_toml=not _JSON_START.match(source))

    if {entry.label for entry in entries} <= {"WHY"}:  # Any document may have a "Why".
        return Judgement(NO_SHAPE, (Fault(1, Rule.PRESENT, _NO_POLICY),))
    faults = list(_labels.judge(entries))
    # A table may be just one label's answer. With all its columns it is policy too, and must hold.
    if whole := [table for table in tables if len(table.columns) == len(_table.COLUMNS)]:
        faults += _table.judge(whole)
    return _judgement("five labels", faults)


def _judge_keys(text: str, *, is_toml: bool) -> Judgement:
    language = "TOML" if is_toml else "JSON"
    try:
        document = tomllib.loads(text) if is_toml else json.loads(text)
        return _judgement("four keys", _keys.judge(document, text))
    except ValueError as error:
        raise UnreadablePolicy(f"it is not valid {language}: {error}") from None
    except RecursionError:
        raise UnreadablePolicy(f"its {language} is nested too deeply") from None


def _without_prose(text: str) -> str:
    """A page's code block or JSON object, on the lines where it stood, or else the whole text."""
    block = _FENCED.search(text)
    return "\n" * text.count("\n", 0, block.start(1)) + block[1] if block else text


def _judgement(shape: str, faults: Iterable[Fault]) -> Judgement:
    return Judgement(shape, tuple(sorted(faults, key=lambda fault: fault.line)))
