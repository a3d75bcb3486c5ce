"""Kata 11: thousands of events, with crashes and damage once the log has rolled over."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.canaries import marker
from memory_properties.event_log import ACKNOWLEDGED, CLEAR, ERRORS, Logs
from memory_properties.lives.materials import BULKY, LONG, bulk, odd_json
from memory_properties.models.states import CONSISTENT, sized

Step = Callable[[Logs], None]


def append(m: Logs, number: int) -> None:
    """The trail starts again now and then, or each snapshot would be as long as the log."""
    m.append(CLEAR if number % 300 == 0 else {"n": number, "text": marker(number)})
    m.model = replace(m.model, ever=m.model.visible)  # Or it would keep each length of the log.


def crash(m: Logs, live: Step, more: Step) -> None:
    def recover() -> None:
        m.grace = m.every + 1
        m.carry_on_from(m.store.events())

    if m.is_checking(CONSISTENT) and m.is_checking(ACKNOWLEDGED):
        m.crash_everywhere(partial(live, m), recover, partial(more, m))


def damage(m: Logs, live: Step, more: Step) -> None:
    """The last events before a log moves on to a new file are not its end."""
    if m.is_checking("damage_is_not_a_torn_tail"):
        live(m)
        more(m)
        texts = [event.get("text") for event in m.model.visible[0][-4:-1]]
        m.damage_each([it for it in texts if isinstance(it, str) and len(it) < 20], ord("x"))


story = LifeStory[Logs](
    growths=[
        Growth(LONG, append, open=lambda m, _: m.snapshot_every(10_000)),
        Growth(Span(270, 1_100), append, open=lambda m, _: m.snapshot_every(3)),
        Growth(BULKY, lambda m, n: m.append(sized(bulk(n), n)), lambda m, _: m.state()),
    ],
    plants=[lambda m, n: m.append({"n": odd_json(n)} if n else {})],
    changes=[lambda m, n: m.append_rejected([*ERRORS][n % len(ERRORS)]), lambda m, _: m.state()],
    troubles=[crash, damage],
)
