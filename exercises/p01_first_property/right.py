"""Right solutions that are built differently."""


def drops_one_at_a_time(text: str, limit: int) -> str:
    while len(text) > limit:
        text = text[:-2] + "…"
    return text


def looks_for_a_remainder(text: str, limit: int) -> str:
    return f"{text[: limit - 1]}…" if text[limit:] else text
