"""Kata 8: thousands of saves, with crashes and faults when the store compacts or moves on."""

from collections.abc import Callable
from functools import partial

from memory_properties.atomic_checkpoints import NOT_JSON, Checkpoints, assert_little_is_left
from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.lives.materials import (
    BRIEF,
    BULKY,
    HUGE,
    MEDIUM,
    ballasted,
    bulk,
    lookalike,
    odd_json,
    odd_state,
)
from memory_properties.models.states import ACKNOWLEDGED, CONSISTENT, MIB, sized

Step = Callable[[Checkpoints], None]


def save_small(m: Checkpoints, number: int) -> None:
    """One part changes, one stays, and one comes and goes, for a store that saves differences."""
    odd = {"odd": odd_json(number // 3)} if number % 3 else {}
    m.save({"n": number, "stays": None, **odd})


def load(m: Checkpoints, number: int) -> None:
    m.load()


def load_and_be_refused(m: Checkpoints, number: int) -> None:
    m.load()
    if number % 4 == 0:
        m.save_bad_state(NOT_JSON[1])


def end(m: Checkpoints) -> None:
    m.save({"n": 0})
    if m.is_checking("nothing_piles_up") and m.can_reopen:
        assert_little_is_left(m)
        m.log("# reopening")
        m.open()


def kill_again_and_again(m: Checkpoints, live: Step, more: Step) -> None:
    if all(map(m.is_checking, (CONSISTENT, ACKNOWLEDGED, "nothing_piles_up"))):
        live(m)
        m.crash_in_a_row(partial(more, m), partial(end, m))


def crash(m: Checkpoints, live: Step, more: Step) -> None:
    def recover() -> None:
        m.load()
        m.carry_on()

    if m.is_checking(CONSISTENT) and m.is_checking(ACKNOWLEDGED):
        m.crash_everywhere(partial(live, m), recover, partial(more, m))


def fail(m: Checkpoints, live: Step, more: Step) -> None:
    if all(map(m.is_checking, (CONSISTENT, ACKNOWLEDGED, "failed_writes_are_never_acknowledged"))):
        script, then = (partial(m.despite_faults, partial(it, m)) for it in (live, more))
        m.crash_with_faults(script, m.load, then=then)


story = LifeStory[Checkpoints](
    growths=[
        Growth(
            MEDIUM, save_small, load_and_be_refused, troubles=[crash, fail, kill_again_and_again]
        ),
        Growth(BULKY, lambda m, n: m.save(sized(bulk(n), n)), load, troubles=[crash, fail]),
        Growth(BRIEF, lambda m, n: m.save(lookalike(n)), load),
        Growth(BRIEF, lambda m, n: m.save(ballasted(n)), load),
        Growth(Span(0, 20), lambda m, n: m.save(sized(300_000, n))),
        Growth(HUGE, lambda m, n: m.save(sized(n * MIB, n)), load, troubles=[crash, fail]),
    ],
    changes=[
        lambda m, n: m.save(odd_state(n % 12)),
        lambda m, _: m.save({}),
        lambda m, n: m.save_bad_state(NOT_JSON[n % 3], n % 2),
    ],
    end=end,
)
