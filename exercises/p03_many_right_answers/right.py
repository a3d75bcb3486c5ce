"""Right solutions that are built differently."""

from .kata import pack


def smallest_first(sizes: dict[str, int], budget: int) -> list[str]:
    return pack(dict(sorted(sizes.items(), key=lambda item: item[1])), budget)


def newest_first(sizes: dict[str, int], budget: int) -> list[str]:
    return pack(dict(reversed(sizes.items())), budget)
