"""Exercise p1: a right solution. Break it on purpose, and see whether `pytest` notices."""


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
