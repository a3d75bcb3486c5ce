"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

from itertools import accumulate

from .kata import pack


def judges_each_alone(sizes: dict[str, int], budget: int) -> list[str]:
    """Takes every memory that would fit if it were the only one.

    It chooses too much.
    """
    return [name for name, size in sizes.items() if size <= budget]


def chooses_nothing(sizes: dict[str, int], budget: int) -> list[str]:
    """Gives an empty list every time.

    Its answers are always valid. Is the work done?
    """
    return []


def stops_at_a_misfit(sizes: dict[str, int], budget: int) -> list[str]:
    """Gives up at the first memory that is too large, though a later one may fit.

    It chooses something, yet sometimes leaves room that it could have used.
    """
    totals = accumulate(sizes.values())
    return [name for name, total in zip(sizes, totals, strict=True) if total <= budget]


def never_fills_the_budget(sizes: dict[str, int], budget: int) -> list[str]:
    """Leaves out a memory that would use up the budget exactly.

    It is wrong only at a boundary. Does a memory fit if it takes all the room that is left?
    """
    return pack(sizes, budget - 1)


def fills_up_with_copies(sizes: dict[str, int], budget: int) -> list[str]:
    """Uses spare room to choose memories a second time.

    Its answers fit, and leave no room unused. Read rule 1 again.
    """
    chosen = pack(sizes, budget)
    return chosen + pack(sizes, budget - sum(sizes[name] for name in chosen))


def eats_its_argument(sizes: dict[str, int], budget: int) -> list[str]:
    """Deletes from `sizes` each memory that it leaves out.

    Its answers are right. What else does the task promise?
    """
    chosen = pack(sizes, budget)
    for name in sizes.keys() - chosen:
        del sizes[name]
    return chosen
