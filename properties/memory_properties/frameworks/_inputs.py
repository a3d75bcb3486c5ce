"""Ids and values for every framework's laws."""

from collections.abc import Iterator

from hypothesis import strategies as st

from memory_properties.authoring import Json, Span
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LONG_TEXT,
    LOOKALIKES,
    SEPARATORS,
    id_families,
)

#: A little past 1,000, which is a common size for a page.
LONG, SHORT, BULKY = Span(1_100, 2_100), Span(140, 540), Span(8, 40)

ODD_IDS = [it for it in dict.fromkeys([*LOOKALIKES, *AWKWARD_TEXT, "..", "../a"]) if it]
ODD_IDS += ["k" * length + last for length in (255, 1_024) for last in "12"]  # Equal once cut.
ODD_VALUES: list[Json] = [*AWKWARD_JSON, *AWKWARD_TEXT, LONG_TEXT, 1.5, -1]
id_groups = id_families() | st.lists(st.sampled_from(ODD_IDS), min_size=2, max_size=8, unique=True)


def bulky(number: int) -> str:
    """Text of 6 to 150 kilobytes."""
    return f"{number} " + "many wörds " * [600, 14_000, 2_000][number % 3]


def joined_alike() -> Iterator[tuple[str, str]]:
    """Pairs of ids that read the same, two by two, once a separator joins them."""
    for separator in SEPARATORS:
        yield f"aa{separator}b", "c"
        yield "aa", f"b{separator}c"
