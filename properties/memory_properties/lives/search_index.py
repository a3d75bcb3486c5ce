"""Kata 16: thousands of memories, of owners and of edits, among which a few have to be erased."""

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.canaries import marker
from memory_properties.lives.materials import SHORT, SHORTER, bulky, odd_id, odd_text, secret
from memory_properties.models.memories import EMBED_ERRORS
from memory_properties.models.searching import TAG_VALUES, Searching


def add(m: Searching, number: int) -> None:
    m.add("ann" if number % 4 else "bob", marker(number), {"t": number % 3, "n": number})


def find_it_now_and_then(m: Searching, number: int) -> None:
    if number % (5 + number // 20) == 0:  # Judging a search takes a look at every memory.
        m.search("ann", marker(number - 1), 3, {"t": 0} if number % 2 else None)
        m.search("ann", "q", 1, {"n": number // 2})  # Hundreds may be ahead of the only match.


def seldom_marked(number: int) -> str:
    """The files are searched whenever a text with a marker has gone, which takes time."""
    return marker(number) if number.bit_count() == 1 else f"t{number}"


def edit(m: Searching, number: int) -> None:
    if m.id_at(-1) not in m.model:
        m.add("ann", "tea", {"t": 0})
    m.update(-1, seldom_marked(number))


def come_and_go(m: Searching, number: int) -> None:
    m.add("ann", seldom_marked(number))
    m.add("bob", f"b{number}")
    m.delete(-2)


def plant(m: Searching, number: int) -> None:
    m.search(odd_id(number), "q", 1)  # A miss, which may be cached.
    m.add(odd_id(number), secret(number), {"t": TAG_VALUES[number % len(TAG_VALUES)]})
    m.add("ann", odd_text(number) or "tea")


def end(m: Searching) -> None:
    """The oldest has had time to be copied, and the latest id may be given out again."""
    m.update(0, "new")
    m.delete(-1)
    m.forget("ann")
    m.add("ann", "tea")


story = LifeStory[Searching](
    growths=[
        Growth(SHORT, add, find_it_now_and_then),
        Growth(
            SHORTER,
            lambda m, n: m.add(f"u{n}", f"t{n}"),
            read=lambda m, n: m.search(f"u{n // 2}", "q", 2),
        ),
        Growth(Span(140, 1_100), edit, read=lambda m, n: m.search("ann", "q", 2)),
        Growth(Span(70, 600), come_and_go),
        Growth(Span(0, 1_100), lambda m, n: m.add("ann", f"t{n}", {f"n{n}": n, "t": f"v{n}"})),
        Growth(Span(4, 70), lambda m, n: m.add(["bob", "ann"][n % 2], bulky(m, n))),
    ],
    plants=[plant],
    changes=[
        lambda m, n: m.update(n, secret(n + 1000)),
        lambda m, n: m.delete(n),
        lambda m, n: m.delete(-1 - n % 3),
        lambda m, n: m.forget(odd_id(n)),
        lambda m, n: m.search(odd_id(n), "q", 1),
        lambda m, n: m.fail_to_embed(["add", "update"][n % 2], n, EMBED_ERRORS[n % 5]),
    ],
    end=end,
)
