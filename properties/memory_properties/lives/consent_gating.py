"""Kata 5: thousands of sessions, thousands of keys, and one session that goes on and on."""

from collections.abc import Callable

from memory_properties.authoring import Growth, LifeStory, expect_never_written
from memory_properties.canaries import marker
from memory_properties.consent_gating import KINDS, Consent, offer
from memory_properties.lives.materials import (
    BULKY,
    LONG,
    SHORT,
    bulky,
    name,
    odd_id,
    odd_text,
    secret,
)
from memory_properties.models.prompts import PROMPT_ERRORS
from memory_properties.strategies import relatives


def approve_keys(m: Consent, number: int) -> None:
    m.hear(name(number), marker(number))
    if number % 4 == 0:
        m.end_session([True])


def talk_on(m: Consent, number: int) -> None:
    m.hear(name(number), marker(number), KINDS[number % 3 == 0])
    m.hear(name(number // 2), marker(number), KINDS[number % 2])  # Said again, turns later.
    if number % 2:
        m.end_turn()


def talk_at_length(m: Consent, number: int) -> None:
    m.hear(f"k{number % 10}", bulky(m, number), KINDS[number % 2])
    m.end_turn()


def approve_twice(m: Consent, number: int) -> None:
    """The first value is for `withdraw` to find, wherever it has got to by then."""
    offer(m, secret(number), odd_id(number))
    offer(m, odd_text(number), odd_id(number))


def change_and_change_back(m: Consent, number: int) -> None:
    for value in ("é", relatives("é")[1 + number % 8], "é"):
        offer(m, value, "fickle")


def decline(m: Consent, number: int) -> None:
    m.hear(odd_id(number), secret(number + 1000))
    m.end_session([None if number % 2 else False])


def fail_to_ask(m: Consent, number: int) -> None:
    for key in (odd_id(number), odd_id(number + 1)):
        m.hear(key, secret(number + 2000))
    m.fail_to_ask([True], PROMPT_ERRORS[number % len(PROMPT_ERRORS)])


def end(m: Consent) -> None:
    m.end_session([True, False, True, None, True])
    m.assert_matches_model()
    for key in ("k2", name(1), odd_id(0), odd_id(1), "k"):
        m.withdraw(key)


def watch(m: Consent, live: Callable[[Consent], None], _: object) -> None:
    def script(memory: Consent) -> set[str]:
        memory.judges_questions = False  # That is for other laws.
        live(memory)
        memory.end_session([False])
        return set().union(*memory.heard.values())

    expect_never_written(m, script, stored_by=offer)


story = LifeStory[Consent](
    growths=[
        Growth(LONG, lambda m, n: offer(m, marker(n))),
        Growth(SHORT, approve_keys),
        Growth(SHORT, talk_on),
        Growth(BULKY, lambda m, n: offer(m, bulky(m, n), f"k{n % 4}")),
    ],
    plants=[approve_twice],
    changes=[
        lambda m, n: m.withdraw(odd_id(n)),
        lambda m, n: m.withdraw(name(n) if n % 2 else "k"),
        lambda m, n: m.hear(name(n), secret(n + 3000), KINDS[n % 2]),
        change_and_change_back,
        decline,
        fail_to_ask,
    ],
    end=end,
)
watched = [Growth[Consent](SHORT, talk_on), Growth[Consent](BULKY, talk_at_length)]
