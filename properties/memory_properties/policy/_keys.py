"""Four keys, in JSON or TOML."""

import re
from collections.abc import Iterator

from memory_properties.policy._answers import (
    no_answer,
    no_refusal,
    quoted,
    refuses_nothing,
    substance,
)
from memory_properties.policy._faults import Fault, Rule
from memory_properties.policy._periods import is_a_period, names_a_period

KEYS = {
    "keep": "what is stored",
    "keep_for": 'how long, such as "30 days"',
    "delete_on_request": "what happens when a user asks, and how that is shown",
    "never_store": "what is refused",
}
SHORTEST_DELETION = 20

_WRITTEN_KEY = re.compile(
    r"""(?:^|[{,\[.]) [ \t]*+ ["']? (?P<key>[A-Za-z][\w -]{2,20}?) ["']? [ \t]*+ (?=[:=\].])""",
    re.MULTILINE | re.VERBOSE,
)
_STRING = re.compile(r'""".*?"""|"(?:[^"\\\n]|\\.)*+"(?P<as_key>\s*+[:=])?|#[^\n]*', re.DOTALL)


def judge(document: object, text: str) -> Iterator[Fault]:
    """The faults of a parsed document. Parsers keep no line numbers, so `text` gives them."""
    policy = max(_mappings(document), key=_count_keys, default={})
    lines = key_lines(text)
    for key, meaning in KEYS.items():
        values = [value for name, value in policy.items() if _key(name) == key]
        if not values:
            yield Fault(1, Rule.PRESENT, f"{key} is missing. It says {meaning}.")
        for value in values:
            if problem := _problem(key, value):
                yield Fault(lines.get(key, 1), *problem)


def key_lines(text: str) -> dict[str, int]:
    """The line on which each of the four keys is last given a value."""
    bare = _STRING.sub(lambda it: it[0] if it["as_key"] else "\n" * it[0].count("\n"), text)
    return {
        key: number
        for number, line in enumerate(bare.split("\n"), 1)
        for match in _WRITTEN_KEY.finditer(line)
        if (key := _key(match["key"]))
    }


def _problem(key: str, value: object) -> tuple[Rule, str] | None:
    parts = list(_parts(value))
    answer = substance(parts)
    rule = Rule.REFUSES if key == "never_store" else Rule.ANSWERED
    if isinstance(value, bool) or (key != "keep_for" and isinstance(value, int | float)):
        return rule, f"{key} is only {str(value).lower()}. Say in words {KEYS[key]}."
    if not answer:
        return rule, no_answer(key, " ".join(parts))
    if key == "never_store" and refuses_nothing(answer):
        return rule, no_refusal(key, answer)
    if key == "keep_for" and (vague := _not_a_duration(value)) is not None:
        return Rule.SPECIFIC, (
            f'keep_for needs a number with a unit of time, such as "30 days", not {quoted(vague)}.'
        )
    if key == "delete_on_request" and len(answer) < SHORTEST_DELETION:
        return Rule.SPECIFIC, (
            f"delete_on_request is too short: {quoted(answer)} has {len(answer)} characters, and "
            f"needs at least {SHORTEST_DELETION} on {KEYS[key]}."
        )
    return None


def _not_a_duration(value: object) -> str | None:
    """The first period that lacks a number or a unit. There may be one for each kind of item."""
    if isinstance(value, dict):
        # {"days": 30} and {"value": 30, "unit": "days"}
        amounts = [part for part in value.values() if type(part) in (int, float)]
        if len(amounts) == 1 and any(
            is_a_period(f"{amounts[0]} {unit}") for unit in [*value, *value.values()]
        ):
            return None
        value = list(value.values())
    if isinstance(value, list):
        return next((vague for vague in map(_not_a_duration, value) if vague is not None), None)
    return None if names_a_period(str(value)) else str(value)


def _parts(value: object) -> Iterator[str]:
    """Every text in a value. In {"passwords": true}, the name is the text."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from [name] if part is True else _parts(part)
    elif isinstance(value, list):
        for part in value:
            yield from _parts(part)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def _mappings(value: object) -> Iterator[dict[str, object]]:
    """The document, and every table in it: the keys may stand under a title such as [policy]."""
    if isinstance(value, dict):
        yield value
        for part in value.values():
            yield from _mappings(part)


def _count_keys(mapping: dict[str, object]) -> int:
    return len({_key(name) for name in mapping} - {None})


def _key(name: str) -> str | None:
    """Which of the four a name is, however it is cased or joined: "Keep-For", "keepFor"."""
    letters = re.sub(r"[\s_-]", "", name).lower()
    return next((key for key in KEYS if key.replace("_", "") == letters), None)
