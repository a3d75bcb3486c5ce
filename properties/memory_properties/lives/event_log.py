"""Kata 11: thousands of events, with crashes and damage once the log has rolled over."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.canaries import marker
from memory_properties.event_log import ACKNOWLEDGED, CLEAR, ERRORS, Logs
from memory_properties.lives.materials import BRIEF, BULKY, LONG, bulk, lookalike, odd_state
from memory_properties.models.states import CONSISTENT, counted, sized

Step = Callable[[Logs], None]


def append(m: Logs, number: int) -> None:
    """The trail starts again now and then, or each snapshot would be as long as the log."""
    mark = {} if "values" in m.stand_ins.pools else {"mark": marker(number)}  # For `damage`.
    m.append(CLEAR if number % 300 == 0 else {"n": number, **mark})
    m.model = replace(m.model, ever=m.model.visible)  # Or it would keep each length of the log.


def crash(m: Logs, live: Step, more: Step) -> None:
    def recover() -> None:
        m.grace = m.every + 1
        m.carry_on_from(m.store.events())
        if m.every < 10:  # The snapshots have to catch up.
            m.append_all(counted(m.every))
            m.reopen()

    if m.is_checking(CONSISTENT) and m.is_checking(ACKNOWLEDGED):
        m.crash_everywhere(partial(live, m), recover, partial(more, m))


def damage(m: Logs, live: Step, more: Step) -> None:
    """The last event of an earlier file or page is not the end of the log."""
    if m.is_checking("damage_is_not_a_torn_tail"):
        live(m)
        more(m)
        earlier = m.model.visible[0][:-1]
        chosen = [it for n, it in enumerate(earlier, 1) if n.bit_count() == 1] + earlier[-3:]
        texts = [it["mark"] for it in chosen if "mark" in it]
        m.damage_each([*map(str, texts)], ord("x"))


story = LifeStory[Logs](
    growths=[
        Growth(LONG, append, open=lambda m, _: m.snapshot_every(3), troubles=[crash, damage]),
        Growth(BRIEF, lambda m, n: m.append(lookalike(n)), lambda m, _: m.state()),
        Growth(Span(140, 1_100), append, open=lambda m, _: m.snapshot_every(37)),
        Growth(
            BULKY,
            lambda m, n: m.append(sized(bulk(n), n)),
            lambda m, _: m.state(),
            troubles=[crash],
        ),
    ],
    plants=[lambda m, n: m.append(odd_state(n))],
    changes=[
        lambda m, n: m.append_all([CLEAR] * (n % 4)),
        lambda m, n: m.append_rejected([*ERRORS][n % len(ERRORS)]),
        lambda m, _: m.state(),
    ],
)
