"""Right solutions that are built differently."""

from .kata import search


def ignores_plurals(notes: list[str], query: str) -> list[str]:
    def singular(text: str) -> str:
        return " ".join(word.removesuffix("s") for word in text.lower().split())

    return [note for note in notes if search([singular(note)], singular(query))]


def looks_inside_words(notes: list[str], query: str) -> list[str]:
    words = query.lower().split()
    return sorted((note for note in notes if all(word in note.lower() for word in words)), key=len)
