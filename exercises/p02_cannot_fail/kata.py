"""Exercise p2: a right solution. Break it on purpose, and see whether `pytest` notices."""


def without_repeats(facts: list[str]) -> list[str]:
    return list(dict.fromkeys(facts))
