"""Strategies aimed at the places where stores go wrong.

Two independent `st.text()` ids almost never collide, whatever a store does to them. Ids derived
from one another collide as soon as the store folds case, sanitises, truncates or matches a prefix.
"""

import unicodedata
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar
from urllib.parse import quote

from hypothesis import strategies as st

from memory_properties._base.values import Json
from memory_properties.canaries import marker, markers_in

__all__ = [
    "AWKWARD_JSON",
    "AWKWARD_TEXT",
    "LONGEST_ID",
    "LONG_TEXT",
    "LOOKALIKES",
    "SEPARATORS",
    "family_ids",
    "id_crowds",
    "id_families",
    "json_objects",
    "json_values",
    "marked_texts",
    "recurring",
    "relatives",
    "some_of",
    "texts",
    "variation",
    "words",
]

T = TypeVar("T")

LONGEST_ID = 200

#: Longer than a buffer, a database page or a 16-bit length.
LONG_TEXT = "a long text " * 6000 + "é\r\n\u2028 "

#: Text that some format, query language or file system gives a meaning to.
AWKWARD_TEXT = [
    *("", " ", "a b", " a ", "\t", "a\nb", "a\r\nb", "a\rb", "a\n", "a\0b", "\0"),
    *("a\u2028b", "a\u2029b", "a\x85b", "a\x0cb", "a\x1cb", "\x1a", "\ufeffa", "\uffff"),
    *("é", "e\u0301", "日本", "🙂", "'", '"', "a\\", "a\\nb", "a/b", "a/", "."),
    *("a,b", "a=b", "aa:b", "a|b", "a;b", "#a", "a\tb", "%", "%s", "{0}", "*", "?", "[a]", "$a"),
    *("0", "007", "1e3", "1.0", "null", "None", "true", "[]", "{}", "CON", "__class__"),
    *("x" * LONGEST_ID, "é" * LONGEST_ID, "🙂" * LONGEST_ID),
]

#: What a store might put between two parts, to make one key of them.
SEPARATORS = ["", *":/._-|,;#@=& \\\n\t\0\x1f", "::", "__", "--", '","', '", "', "', '"]

#: Json that a truth test, a comparison or a lossy encoding confuses with something else.
AWKWARD_JSON: list[Json] = [
    *(None, False, 0, 0.0, "", [], {}, True, 1, 1.0, "1", "null", "[1]"),
    *(2**63 - 1, -(2**63), 2**53 + 1, 0.1 + 0.2, 1e308, 5e-324, 1e16, "a\0\n\u2028🙂"),
    [None],
    [[]],
    [1, True, 1.0],
    {"": None},
    {"1": 1, "a.b": {"$c": []}},
    {"a\0": "é"},
]


def _is_safe(text: str) -> bool:
    """Even a store that joins ids into paths must stay in the sandbox."""
    rooted = text.startswith(("/", "\\", "~")) or text[1:2] == ":"
    return not rooted and text.count("..") <= 2


def _made_safe(text: str) -> str:
    return (text if _is_safe(text) else "aa" + text.replace("..", "."))[:LONGEST_ID]


def _changes() -> list[Callable[[str], str]]:
    def ending(suffix: str) -> Callable[[str], str]:
        return lambda text: text[: LONGEST_ID - len(suffix)] + suffix

    def swapping_last(character: str) -> Callable[[str], str]:
        return lambda text: text[:-1] + character

    def inserting(character: str) -> Callable[[str], str]:
        return lambda text: text[:2] + character + text[2:]

    def padded(last: str) -> Callable[[str], str]:
        return lambda text: text.ljust(LONGEST_ID - 1, "x")[: LONGEST_ID - 1] + last

    endings = ["2", " ", "\n", "\0", "\0b", ".", "/", ".json", ".tmp", "%", "*", "\u200b"]
    endings += [separator + "b" for separator in "./:|_-,\x1f"]
    return [
        *(str.upper, str.title, str.casefold, lambda text: text[:-1], lambda text: text[::-1]),
        *map(ending, endings),
        *map(swapping_last, "_%?*."),
        *map(inserting, "_-:/. \\'\"+"),
        *map(padded, "12"),
        *(lambda text: " " + text, lambda text: "b" + text, lambda text: "./" + text),
        *(lambda text: "0" + text, lambda text: f"[{text[:1]}]{text[1:]}"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: unicodedata.normalize("NFKC", text),
        lambda text: quote(text, safe=""),
        lambda text: text.encode("ascii", "backslashreplace").decode(),
    ]


_CHANGES = _changes()


def relatives(text: str) -> list[str]:
    """`text`, and every id that a careless store might take for it."""
    found = [text, *(change(text) for change in _CHANGES)]
    return [each for each in dict.fromkeys(map(_made_safe, found)) if each]


def variation(value: Json, random: Random) -> Json:
    """A value that a careless store might take for `value`. Text stays text, and a dict a dict."""
    choices: list[Any]
    if isinstance(value, dict):
        changed = [{**value, key: variation(it, random)} for key, it in value.items()]
        choices = [*changed * 3, dict(reversed(value.items())), {**value, "n": None}]
    elif isinstance(value, list):
        changed_lists = [[*value[:-1], variation(it, random)] for it in value[-1:]]
        choices = [*changed_lists * 3, value[::-1], [*value, None]]
    elif isinstance(value, str):
        longer = [value + " x" * length for length in (50, 2_500, 35_000)]  # Perhaps kept apart.
        alike = [value + " ", value.swapcase(), unicodedata.normalize("NFD", value)]
        # A marker is not swapped for a team's own value, so it has to stay as plain as it is.
        choices = (
            [value] if markers_in(value) else [*longer, *alike, random.choice(relatives(value))]
        )
    else:
        choices = [True, 1, 1.0] if value else [None, False, 0, 0.0]
    chosen: Json = random.choice(choices)
    return chosen


#: Different ids, each of which some common treatment makes equal to another.
LOOKALIKES = list(
    dict.fromkeys(
        [
            *("a1", "a12", "a_", "a%", "aa:b", "aa_b", "aa%3Ab", "aa%2Fb", "aa/b", "aab"),
            *relatives("ab1"),
            *(
                "é",
                "e\u0301",
                "É",
                "è",
                "e",
                "?",
                "日",
                "本",
                "ß",
                "ss",
                "K",
                "\u212a",
                "k",
                "ﬁ",
                "fi",
            ),
            *("1", "01", "1.0", "+1", "1e0", "١", " ", "  ", "\t", "%", "_", "*", "None", "null"),
            *("plumless", "buckeroo", "Aa", "BB"),  # Equal under CRC-32, and under Java's hash.
            *("🙂" * (LONGEST_ID - 1) + last for last in "12"),  # Equal if cut to so many bytes.
        ]
    )
)

_pieces = st.sampled_from([*"abAB12", "..", *(it for it in AWKWARD_TEXT if 0 < len(it) < 20)])
_characters = st.integers(0x20, 0x10FFFF).map(lambda n: "x" if 0xD800 <= n <= 0xDFFF else chr(n))

#: Text that any store accepts.
words = st.sampled_from(["a", "b", "c", "tea", "paris", "n42"])
#: Any text of the contract. It is built from pieces, since `st.text()` takes a second or more to
#: index Unicode in a fresh folder.
texts = st.sampled_from(["a", *AWKWARD_TEXT]) | st.lists(_pieces | _characters, max_size=5).map(
    lambda pieces: _made_safe("".join(pieces))
)
#: Any text, or one of a few markers.
marked_texts = st.integers(0, 9).map(marker) | texts


_founders = st.sampled_from(["a1", "ab", "aé", "10"]) | texts
_descents = st.lists(
    st.tuples(st.integers(0, len(_CHANGES) - 1), st.integers(0, 2)), min_size=1, max_size=3
)


@st.composite
def id_families(draw: st.DrawFn) -> list[str]:
    """A few non-empty ids, each derived from an earlier one."""
    family = [draw(_founders) or "a"]
    for change, parent in draw(_descents):
        family.append(_made_safe(_CHANGES[change](family[parent % len(family)])) or "b")
    return list(dict.fromkeys(family))


def some_of(items: Sequence[T]) -> st.SearchStrategy[list[T]]:
    """About half of `items`. Where more input can only find more, this beats drawing a few."""
    coins = st.binary(min_size=len(items), max_size=len(items))
    return coins.map(
        lambda tossed: [it for it, coin in zip(items, tossed, strict=True) if coin % 2]
    )


def recurring(strategy: st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    """Half of the time, the same value as elsewhere in the example."""
    return st.shared(strategy) | strategy


#: An id and dozens of its relatives.
id_crowds = (_founders | st.just("🙂" * LONGEST_ID)).flatmap(
    lambda founder: some_of(relatives(founder or "a")[1:]).map(lambda them: [founder or "a", *them])
)


def family_ids(key: str) -> st.SearchStrategy[str]:
    """Ids from one family for the whole example, so that steps meet the same and similar ids."""
    family = st.shared(id_families(), key=key)
    return st.builds(lambda ids, number: ids[number % len(ids)], family, st.integers(0, 3))


_scalars: st.SearchStrategy[Json] = st.one_of(
    st.sampled_from(AWKWARD_JSON),
    st.integers(-(2**63), 2**63 - 1),
    st.floats(allow_nan=False, allow_infinity=False),
    texts,
)


def _nested(inner: st.SearchStrategy[Json]) -> st.SearchStrategy[Json]:
    return _scalars | st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3)


json_values = _nested(_nested(_scalars))
json_objects = st.dictionaries(words | texts, _nested(_scalars), max_size=3)
