"""Kata 18: a long history, and one that has been compacted hundreds of times."""

from memory_properties.authoring import Growth, LifeStory
from memory_properties.lives.materials import BULKY, MEDIUM, SHORT, bulky, odd_text
from memory_properties.models.histories import Compacting


def append_and_compact(m: Compacting, number: int) -> None:
    m.append(f"t{number}")
    m.compact_to(f"s{number}")


def start_afresh_now_and_then(m: Compacting, number: int) -> None:
    """Not often, since it makes the history short again."""
    if number % 5 == 0:
        m.reset()
    elif number % 5 == 1:
        m.compact_to(odd_text(number))


story = LifeStory[Compacting](
    growths=[
        Growth(MEDIUM, lambda m, n: m.append(f"t{n}")),
        Growth(SHORT, append_and_compact, lambda m, _: m.items()),
        Growth(BULKY, lambda m, n: m.append(bulky(m, n))),
    ],
    plants=[lambda m, n: m.append(odd_text(n))],
    changes=[
        lambda m, _: m.fail_to_compact(RuntimeError),
        lambda m, _: m.items(),
        start_afresh_now_and_then,
    ],
    end=lambda m: m.compact_to("s"),
)
