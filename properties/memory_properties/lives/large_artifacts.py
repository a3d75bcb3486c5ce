"""Kata 12: thousands of saves and of artifacts, some shared, with crashes as they are swept."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from memory_properties.authoring import CannotCheck, Growth, LifeStory, Span
from memory_properties.large_artifacts import Workspaces, assert_little_is_left
from memory_properties.lives.materials import (
    BRIEF,
    BULKY,
    HUGE,
    SHORT,
    ballasted,
    bulk,
    name,
    odd_id,
    odd_state,
)
from memory_properties.models.states import ACKNOWLEDGED, CONSISTENT, MIB, noise

Step = Callable[[Workspaces], None]

BATCH = 52
CONTENTS = [b"", b"shared", noise(9_000), b"shared", noise(9_000), b"\0\n"]


def replace_one(m: Workspaces, number: int) -> None:
    m.save({"n": number}, {"busy": b"%d" % number} if number % 4 else None)


def attach_a_batch(m: Workspaces, number: int) -> None:
    """Half of them have one content, which then has thousands of names."""
    numbers = range(BATCH * (number - 1), BATCH * number)
    m.save({"n": number}, {name(n): b"%d" % (n * (n % 2)) for n in numbers})


def replace_bulk(m: Workspaces, number: int) -> None:
    """Something small stays from each save, for a store that packs a save's contents together."""
    m.save(
        {"n": number},
        {"a": noise(bulk(number), number), name(number): noise(3_000, number + 1_000)},
    )


def change_one_byte(m: Workspaces, number: int) -> None:
    """Contents of one length that agree in nearly every place, and within themselves."""
    at = 70_000 + number * 200_000
    m.save({"n": number}, {"huge": bytes(at) + b"1" + bytes(3 * MIB - at)})


def move(m: Workspaces, number: int) -> None:
    m.save({}, {"from": noise(9_000, number + 1)})
    m.save({}, {"from": None, "to": noise(9_000, number + 1)})


def end(m: Workspaces) -> None:
    """Remove or empty all but a few. What those share with the others has to stay."""
    names = [*m.model.visible[0]["artifacts"]]
    if len(names) < 200:  # Weighing reads them all.
        m.save({"n": 0})
        weigh(m)
    m.save({"n": 0}, dict.fromkeys(names[3:-1]) | dict.fromkeys(names[-1:], b""))
    weigh(m)


def weigh(m: Workspaces) -> None:
    if m.is_checking("nothing_piles_up") and m.can_reopen:
        with suppress(CannotCheck):  # The law of that name reports it.
            assert_little_is_left(m)
        m.shut_down()
        m.log("# reopening")
        m.open()


def kill_again_and_again(m: Workspaces, live: Step, more: Step) -> None:
    def save_and_weigh() -> None:
        m.assert_matches_model()
        end(m)

    if all(map(m.is_checking, (CONSISTENT, ACKNOWLEDGED, "nothing_piles_up"))):
        live(m)
        m.crash_in_a_row(partial(more, m), save_and_weigh, times=3)


def crash(m: Workspaces, live: Step, more: Step) -> None:
    def recover() -> None:
        m.carry_on_from(m.store.load(), {"new": b"new"})

    if m.is_checking(CONSISTENT) and m.is_checking(ACKNOWLEDGED):
        m.crash_everywhere(partial(live, m), recover, partial(more, m))


story = LifeStory[Workspaces](
    growths=[
        Growth(SHORT, replace_one, troubles=[crash]),
        Growth(BRIEF, lambda m, n: m.save(ballasted(n)), lambda m, _: m.load()),
        Growth(Span(5, 80), attach_a_batch),
        Growth(BULKY, replace_bulk, troubles=[crash]),
        Growth(
            HUGE,
            change_one_byte,
            lambda m, _: m.read("huge"),
            troubles=[crash, kill_again_and_again],
        ),
    ],
    plants=[lambda m, n: m.save({}, {odd_id(n): CONTENTS[n % 6]})],
    changes=[
        lambda m, n: m.save({}, {odd_id(n): None}),
        lambda m, n: m.save({}, {odd_id(n): CONTENTS[n // 6 % 6]}),
        lambda m, n: m.save({}, {"copy": noise(bulk(n + 1), n + 1), name(n): None}),
        lambda m, n: m.read(odd_id(n)),
        lambda m, n: m.save(odd_state(n % 12)),
        move,
    ],
    end=end,
)
