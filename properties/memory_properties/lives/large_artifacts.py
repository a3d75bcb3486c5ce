"""Kata 12: thousands of saves and of artifacts, some shared, with crashes as they are swept."""

from collections.abc import Callable
from functools import partial

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.large_artifacts import Workspaces, assert_little_is_left
from memory_properties.lives.materials import BULKY, SHORT, bulk, odd_id
from memory_properties.models.states import ACKNOWLEDGED, CONSISTENT, noise

Step = Callable[[Workspaces], None]

BATCH = 52
CONTENTS = [b"", b"shared", noise(9_000), b"shared", noise(9_000), b"\0\n"]


def replace_one(m: Workspaces, number: int) -> None:
    m.save({"n": number}, {"busy": b"%d" % number} if number % 4 else None)


def attach_a_batch(m: Workspaces, number: int) -> None:
    """Half of them have one content, which then has thousands of names."""
    numbers = range(BATCH * (number - 1), BATCH * number)
    m.save({"n": number}, {f"a{n}": b"%d" % (n * (n % 2)) for n in numbers})


def end(m: Workspaces) -> None:
    """Remove all but a few. What they share with the others has to stay."""
    names = [*m.model.visible[0]["artifacts"]]
    m.save({"n": 0}, dict.fromkeys(names[3:-2]))
    if m.is_checking("nothing_piles_up") and m.can_reopen and not m.options.remote:
        assert_little_is_left(m)
        m.open()


def crash(m: Workspaces, live: Step, more: Step) -> None:
    def recover() -> None:
        m.carry_on_from(m.store.load(), {"new": b"new"})

    if m.is_checking(CONSISTENT) and m.is_checking(ACKNOWLEDGED):
        m.crash_everywhere(partial(live, m), recover, partial(more, m))


story = LifeStory[Workspaces](
    growths=[
        Growth(SHORT, replace_one),
        Growth(Span(5, 80), attach_a_batch),
        Growth(BULKY, lambda m, n: m.save({"n": n}, {f"a{n % 5}": noise(bulk(n), n)})),
    ],
    plants=[lambda m, n: m.save({}, {odd_id(n): CONTENTS[n % 6]})],
    changes=[
        lambda m, n: m.save({}, {odd_id(n): None}),
        lambda m, n: m.save({}, {odd_id(n): CONTENTS[n // 6 % 6]}),
        lambda m, n: m.save({}, {"copy": noise(bulk(n + 1), n + 1), f"a{n}": None}),
        lambda m, n: m.read(odd_id(n)),
    ],
    end=end,
    troubles=[crash],
)
