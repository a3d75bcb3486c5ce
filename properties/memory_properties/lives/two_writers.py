"""Kata 17: a thousand items, values and claims, one call at a time."""

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.lives.materials import BULKY, SHORT, bulky, name, odd_id, odd_json, odd_text
from memory_properties.models.shared import Sharing, add_one

# With several writers, even a good store may read all that it holds in every call.
SPAN = Span(SHORT.young, 1_100)


def append_and_count(m: Sharing, number: int) -> None:
    m.append(f"t{number}")
    m.update("n", add_one)


def set_and_claim(m: Sharing, number: int) -> None:
    m.set(name(number), number)
    m.claim(name(number))


def store_bulk(m: Sharing, number: int) -> None:
    m.set(f"k{number % 3}", bulky(m, number))


def plant(m: Sharing, number: int) -> None:
    m.append(odd_text(number))
    m.set(odd_id(number), odd_json(number))
    m.claim(odd_id(number + 1))


def reset_now_and_then(m: Sharing, number: int) -> None:
    """Not often, since it makes the store young again."""
    if number % 3 == 0:
        m.reset()


story = LifeStory[Sharing](
    growths=[
        Growth(SPAN, append_and_count, lambda m, _: m.get("n")),
        Growth(SPAN, set_and_claim),
        Growth(BULKY, store_bulk),
    ],
    plants=[plant],
    changes=[
        lambda m, n: m.wrap(odd_id(n)),
        lambda m, n: m.fail_to_update(odd_id(n), ValueError),
        lambda m, _: m.items(),
        reset_now_and_then,
    ],
)
