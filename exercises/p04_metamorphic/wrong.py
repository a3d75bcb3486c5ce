"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

from .kata import search


def finds_nothing(notes: list[str], query: str) -> list[str]:
    """Gives an empty list every time.

    It keeps every relation between two answers. Which rule says that something is found?
    """
    return []


def minds_the_case(notes: list[str], query: str) -> list[str]:
    """Compares the query's words as they were typed.

    Type the same query in another way, and it finds other notes.
    """
    return [note for note in notes if set(query.split()) <= set(note.split())]


def takes_any_word(notes: list[str], query: str) -> list[str]:
    """Finds the notes that have any one of the query's words.

    What should become of the answer when the query gets longer?
    """
    return [note for note in notes if any(search([note], word) for word in query.split())]


def gives_the_top_two(notes: list[str], query: str) -> list[str]:
    """Gives only the first two notes that match.

    It finds a note when that is alone, and misses it in a crowd.
    """
    return search(notes, query)[:2]


def merges_twins(notes: list[str], query: str) -> list[str]:
    """Gives a note once, though it is there twice.

    Search two lists together, and each apart. Does your comparison count repeats?
    """
    return list(dict.fromkeys(search(notes, query)))


def never_comes_back_empty(notes: list[str], query: str) -> list[str]:
    """Gives the last note if nothing matches.

    It finds a note only because the other notes, or the other words, have found nothing.
    """
    return search(notes, query) or notes[-1:]
