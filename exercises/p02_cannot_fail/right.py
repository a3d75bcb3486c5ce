"""Right solutions that are built differently."""


def looks_back(facts: list[str]) -> list[str]:
    return [fact for at, fact in enumerate(facts) if fact not in facts[:at]]


def sorts_by_first_place(facts: list[str]) -> list[str]:
    return sorted(set(facts), key=facts.index)
