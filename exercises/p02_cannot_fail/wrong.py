"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

from itertools import groupby

from .kata import without_repeats


def keeps_everything(facts: list[str]) -> list[str]:
    """Removes nothing.

    It gives a fact twice. Could the two sides of your first assert ever differ?
    """
    return list(facts)


def compares_neighbours(facts: list[str]) -> list[str]:
    """Removes a repeat only if it comes straight after its twin.

    It sometimes gives a fact twice, though never twice in a row.
    """
    return [fact for fact, _ in groupby(facts)]


def gives_nothing(facts: list[str]) -> list[str]:
    """Gives an empty list every time.

    It loses facts. How often does your loop run when the answer is empty?
    """
    return []


def drops_both_copies(facts: list[str]) -> list[str]:
    """Keeps only the facts that appear once.

    It loses a fact, but only one that was repeated.
    """
    return [fact for fact in facts if facts.count(fact) == 1]


def sorts_them(facts: list[str]) -> list[str]:
    """Gives the facts in alphabetical order.

    It gives the right facts in the wrong order. Which lists does your test of the order ever see?
    """
    return sorted(set(facts))


def keeps_the_last_copy(facts: list[str]) -> list[str]:
    """Puts a repeated fact where it last appears.

    Its order is wrong, but only if a fact is repeated.
    """
    return without_repeats(facts[::-1])[::-1]
