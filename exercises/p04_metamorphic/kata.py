"""Exercise p4: a right solution. Break it on purpose, and see whether `pytest` notices."""


def search(notes: list[str], query: str) -> list[str]:
    wanted = set(query.lower().split())
    return [note for note in notes if wanted <= set(note.lower().split())]
