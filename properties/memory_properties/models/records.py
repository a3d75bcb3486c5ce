"""The records that kata 4 saves: secrets, their near misses, and the places where they hide."""

from collections.abc import Collection, Sequence

from hypothesis import strategies as st

from memory_properties.authoring import Json
from memory_properties.canaries import marker
from memory_properties.strategies import json_values, words

EMAILS = ["ann@example.com", "a@b.co", "Ann.Lee+x_1-2@Mail.my-host1.example.ORG", "1@2.museum"]
EMAILS += ["x" * 70 + "@a.b.c.d.e.photography"]
KEYS = ["sk-" + "a1" * 10, "sk-proj-Ab_1-" + "Z" * 12, "sk-" + "_-" * 10, "sk-" + "Ab3" * 25]
NEAR_MISSES = [
    *("@home", "a@b", "a@b.c", "ann@", "@example.com", "a @ b.co", "pkg@1.20", "a@.com"),
    *("sk-short", "sk-" + "a" * 19, "SK-" + "a" * 20, "sk_" + "a" * 20, "pk-" + "a" * 20),
    *("task-list-for-the-next-quarter", *(it + "sk-" + "a" * 20 for it in "A1_-")),
    *("sk-" + "é" * 20, "example.com", "a" * 40),
]
REFUSED_SPELLINGS = ["email", "EMAIL", "Email", "eMaIl", "token", "Token", "TOKEN"]


def laws_at_work(
    record: dict[str, Json], keep: Collection[str], refuse: Collection[str]
) -> list[str]:
    """The laws that `record` depends on, so that a known gap can leave such records out."""
    text = repr(record)
    at_work = {
        "keeps_only_listed_fields": any(name not in keep for name in record),
        "drops_refused_fields_at_any_depth": any(
            f"{it!r}:".lower() in text.lower() for it in refuse
        ),
        "masks_emails_and_keys": "@" in text or "sk-" in text,
        "leaves_near_misses_alone": any(miss in text for miss in NEAR_MISSES),
        "cuts_strings_after_masking": len(text) > 60,
    }
    return [law for law, applies in at_work.items() if applies]


def buried(value: Json, depth: int) -> Json:
    """`value` inside that many lists and dicts, in turn."""
    for level in range(depth):
        value = {"a": value} if level % 2 else [value]
    return value


def in_every_position(value: Json) -> list[Json]:
    """`value` in a list, in a dict, after other items, and very deep."""
    deep = value
    for _ in range(12):
        deep = {"a": [deep]}
    mixed: list[Json] = [["a", {}, value, value], [0, None, value, 0]]
    return [[value], {"a": value}, [[value]], *mixed, {"a": {"b": value}}, deep]


def sentences(parts: Sequence[str]) -> st.SearchStrategy[str]:
    """`parts` and ordinary words, each set off as the contract promises."""
    gaps = st.sampled_from([" ", ",", "\n", "(", ")", '"', "'", "[", "]", "\t", "\u2028"])
    pieces = st.lists(st.tuples(gaps, st.sampled_from(parts) | words), min_size=1, max_size=4)
    return pieces.map(lambda pairs: "".join(gap + part for gap, part in pairs)[1:])


def _hidden(values: st.SearchStrategy[Json]) -> st.SearchStrategy[Json]:
    position = st.integers(0, 7)
    return st.builds(lambda value, at: [value, *in_every_position(value)][at], values, position)


_names = st.sampled_from(["task", "note", "Task", "mood", "emails", *REFUSED_SPELLINGS])
_values: st.SearchStrategy[Json] = sentences([*EMAILS, *KEYS, *NEAR_MISSES]) | json_values

nestings = _hidden(st.dictionaries(_names, words, min_size=1, max_size=3))
records = st.dictionaries(_names, _values | nestings, max_size=3)
policies = st.tuples(
    st.lists(_names, max_size=3).map(lambda names: ["task", *names]),
    st.frozensets(_names, max_size=2).map(sorted),
)

# Each marker below stands where exactly one of rules 1 to 3 has to remove it.
_SECRETS: list[Json] = [
    {"email": marker(1)},
    {"TOKEN": [marker(2)]},
    f"mail {marker(3)}@example.com now",
    f"ann@{marker(4)}.org",
    f"use sk-{marker(5)}{marker(6)}",
    "x" * 49 + f" {marker(7)}@example.com",
    "x" * 46 + f" sk-{marker(8)}{marker(9)}",
]
SECRET_RECORDS: list[dict[str, Json]] = [
    {"task": "v", "mood": marker(0)},
    {"email": marker(10)},
    {"mood": marker(11)},
    *({"task": secret} for secret in _SECRETS),
    {"note": in_every_position(_SECRETS[0]), "task": in_every_position(_SECRETS[2])},
]
secret_records = st.dictionaries(_names, _hidden(st.sampled_from(_SECRETS)), min_size=1, max_size=2)
