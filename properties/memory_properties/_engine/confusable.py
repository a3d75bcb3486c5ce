"""Finding, among a team's own ids, the pairs that a careless store might take for each other."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest

Pair = tuple[str, str]

PAIRS_OF_A_KIND = 12
_TREATMENTS: list[Callable[[str], str]] = [
    str.casefold,
    lambda text: re.sub("[^A-Za-z0-9]", "_", text),
    lambda text: re.sub("[^A-Za-z0-9]", "", text),
    lambda text: text.lstrip("0"),
    lambda text: text[:8],
    lambda text: text[-8:],
]


def confusable(ids: Sequence[str]) -> list[str]:
    """Such pairs, one after another, with the kinds of likeness taking turns."""
    kinds = [_prefixes(ids), _wildcards(ids), *(_alike(ids, it) for it in _TREATMENTS)]
    rounds = zip_longest(*(islice(pairs, PAIRS_OF_A_KIND) for pairs in kinds), fillvalue=())
    return [text for pair in chain.from_iterable(rounds) for text in pair]


def _prefixes(ids: Sequence[str]) -> Iterator[Pair]:
    return ((short, long) for short, long in pairwise(sorted(ids)) if long.startswith(short))


def _wildcards(ids: Sequence[str]) -> Iterator[Pair]:
    for text in ids:
        pattern = "".join("." if it in "_%*?." else re.escape(it) for it in text)
        if pattern != re.escape(text):
            matches = (other for other in ids if other != text and re.fullmatch(pattern, other))
            yield from ((text, other) for other in islice(matches, 1))


def _alike(ids: Sequence[str], treat: Callable[[str], str]) -> Iterator[Pair]:
    first: dict[str, str] = {}
    for text in ids:
        if first.setdefault(treat(text), text) != text:
            yield first[treat(text)], text
