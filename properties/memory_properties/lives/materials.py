"""Ids and values for a long life, each chosen by a number."""

from typing import Any

from memory_properties.authoring import Json, Machine, Span, State
from memory_properties.canaries import marker
from memory_properties.models.states import FIELDS, sized
from memory_properties.strategies import AWKWARD_JSON, AWKWARD_TEXT, LOOKALIKES

# `quick` goes as far as it has time for: a little past 1,024, 512, 256 or 128 rounds.
LONG, MEDIUM, SHORT, SHORTER = Span(1_100), Span(540), Span(270), Span(140)
#: For values of `bulk` size: 1 MB in all, or 6 MB.
BULKY = Span(24, 110)
#: For look-alikes, which show a mistake within a few rounds or not at all.
BRIEF = Span(9, 40)
#: For values of a megabyte or more.
HUGE = Span(0, 4)

_TEXTS = ["", "a\nb", "é\u2028🙂", "0", " a ", "a\0b", *AWKWARD_TEXT]
_JSON: list[Json] = [None, False, 0, "", {}, [1, True, 1.0, "é\u2028"], *AWKWARD_JSON]
_IDS = ["a1", "a12", "A1", "a_", "aa:b", "é", *LOOKALIKES]
_ONES_AND_ZEROS: list[tuple[Json, Json]] = [(1, 0), (True, False), (1.0, 0.0)]
_SIZES = [70_000, 3_000, 20_000, 140_000, 10_000, 40_000]
_FILLER = "many wörds "  # A chunk of bytes may end in the middle of a character.


def odd_text(number: int) -> str:
    return _TEXTS[number % len(_TEXTS)]


def odd_json(number: int) -> Json:
    return _JSON[number % len(_JSON)]


def name(number: int) -> str:
    """One for each round. Three in a row differ only in case, so a page may end between them."""
    return f"{['ka', 'Ka', 'KA'][number % 3]}{number // 3}"


def odd_state(number: int) -> State:
    return {"n": odd_json(number)} if number else dict.fromkeys(FIELDS, "mine")


def odd_id(number: int) -> str:
    """One of a few, so that a later change meets what was planted. Past 100, one of many."""
    return _IDS[number % (6 if number < 100 else len(_IDS))]


def lookalike(number: int) -> State:
    """Python takes each for equal to the one before, but for a list that has grown by one."""
    one, zero = _ONES_AND_ZEROS[number % 3]
    fields: State = {"a": one, "b": "text", "c": [one, zero]}
    nested = dict(reversed(fields.items())) if number % 2 else fields
    return {"one": one, "zero": zero, "nested": nested, "list": [one] * (30 + number % 40)}


def ballasted(number: int) -> State:
    """A large state of which little changes, for a store that saves only differences."""
    return {**sized(70_000), **lookalike(number), **({"gone": None} if number % 4 == 2 else {})}


def secret(number: int) -> str:
    """A marker that no round uses."""
    return marker(-2 - number)


def bulk(number: int) -> int:
    """The size of a round's value, in a growth by bytes."""
    return 1_100_000 if number % 100 == 0 else _SIZES[number % len(_SIZES)]


def bulky(m: Machine[Any], number: int, mark: str = "") -> str:
    """Long text with a marker at each end. It has spaces, so `rejects` can excuse refusing it.

    Every fourth is the same as the one before, for a store that keeps equal values once.
    """
    number -= number % 4 == 3
    if "values" in m.stand_ins.pools:  # Text with a marker would not be swapped for the team's.
        return f"v{number}"
    mark = mark or marker(number)
    return f"{mark} \r\n\u2028{_FILLER * (bulk(number) // len(_FILLER))}{mark}"
