"""Kata 9: thousands of calls, among which old results and old doubts have to last."""

from collections.abc import Callable
from functools import partial

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.lives.materials import BRIEF, SHORT, bulky, lookalike, name, odd_id, odd_json
from memory_properties.models.retries import ARGS, AT_MOST_ONCE, NO_CALL_LOST, Retries
from memory_properties.models.tool_calls import LOOKUP_ERRORS

Step = Callable[[Retries], None]

#: After a crash there is time to retry the planted calls, the latest, and a few between.
SAMPLE = 12


def plant_a_doubt(m: Retries, number: int) -> None:
    fails = "after" if number % 3 else "before"
    m.call(f"doubt{number % 6}", ARGS, odd_json(number), fails=fails)


def doubt_and_settle(m: Retries, number: int) -> None:
    m.call(f"c{number}", {"n": number}, number, fails="after" if number % 2 else "before")
    m.retry(f"c{number}", lookup=True)


def call_with_bulk(m: Retries, number: int) -> None:
    """Each two calls have the same arguments, and other results."""
    m.call(f"c{number}", {"text": bulky(m, number // 2)}, bulky(m, number))


def crash(m: Retries, live: Step, more: Step) -> None:
    def recover() -> None:
        ids = [*m.model.calls]
        sample = [*ids[: 2 * SAMPLE : 3], *ids[:: len(ids) // SAMPLE + 1], *ids[-3:], "new"]
        for call_id in sample:
            m.retry(call_id, lookup=True)
        m.reopen()
        for call_id in sample[-4:]:
            m.retry(call_id)

    def carry_on() -> None:
        for call_id in [*m.model.calls][-1:]:
            m.retry(call_id, lookup=True)
        more(m)

    if m.is_checking(AT_MOST_ONCE) and m.is_checking(NO_CALL_LOST):
        m.crash_everywhere(partial(live, m), recover, carry_on)


story = LifeStory[Retries](
    growths=[
        Growth(SHORT, lambda m, n: m.call(name(n), {"n": n}, n), troubles=[crash]),
        Growth(Span(70, 1_100), doubt_and_settle, troubles=[crash]),
        Growth(BRIEF, lambda m, n: m.call(name(n), lookalike(n), lookalike(n + 1))),
        Growth(Span(6, 110), call_with_bulk),
    ],
    plants=[lambda m, n: m.call(odd_id(n), {"a": odd_json(n), "b": 1}, odd_json(n)), plant_a_doubt],
    changes=[
        lambda m, n: m.retry(f"doubt{n % 6}", lookup=n > 18),
        lambda m, n: m.call(odd_id(n), {"b": 1, "a": odd_json(n % 12)}, lookup=n > 18),
        lambda m, n: m.fail_to_look_up(f"doubt{n % 6}", LOOKUP_ERRORS[n % len(LOOKUP_ERRORS)]),
        lambda m, n: m.call(f"doubt{n % 6}", {"to": "bob"}, lookup=True),
        lambda m, n: m.call(name(n), {"n": "other"}),
    ],
    end=Retries.settle,
)
