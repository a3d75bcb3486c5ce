"""Exercise p3: a right solution. Break it on purpose, and see whether `pytest` notices."""


def pack(sizes: dict[str, int], budget: int) -> list[str]:
    chosen = []
    for name, size in sizes.items():
        if size <= budget:
            chosen.append(name)
            budget -= size
    return chosen
