"""Kata 15: thousands of messages, of which few fit, or hundreds, or all."""

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.canaries import marker
from memory_properties.lives.materials import BULKY, LONG, SHORT, SHORTER, bulky, odd_text
from memory_properties.models.talking import Talking
from memory_properties.models.talks import AMPLE, ARGUMENTS, count_json, count_words, one_each


def go_on(m: Talking, number: int) -> None:
    """One more message. Turns are of uneven lengths, so a page or a file may end anywhere."""
    text = marker(number) + " a" * (number % 3)
    if m.model.awaited:
        m.answer(number, text)
    elif not m.model.is_in_a_turn or number % 11 == 0:
        m.ask(text)
    elif number % 5 < 2:
        m.call(1 + number % 3, arguments=ARGUMENTS[number % 3])
    else:
        m.reply(text)


def look(m: Talking, number: int) -> None:
    """Less often at a store that adds up all the counts anew for each message that it drops.

    That is right, but a thousand windows of a thousand messages would take it minutes.
    """
    if not m.model.awaited and m.counted <= 100_000 + len(m.model.messages) ** 2:
        m.window()


def look_now_and_then(m: Talking, number: int) -> None:
    if number % (7 + number // 10) == 0:  # A long window takes a long time to judge.
        look(m, number)


def use_a_tool(m: Talking, number: int) -> None:
    m.call()
    m.answer(0, marker(number))


def say_bulk(m: Talking, number: int) -> None:
    m.ask("a")
    m.call(text=bulky(m, number) if number % 2 else None)
    m.answer(0, bulky(m, number + 1))


story = LifeStory[Talking](
    growths=[
        Growth(LONG, go_on, look, open=lambda m, _: m.start(12, count_words, "be brief")),
        Growth(LONG, go_on, open=lambda m, _: m.start(AMPLE, one_each, "s")),
        Growth(SHORT, go_on, look_now_and_then, open=lambda m, age: m.start(age // 2, count_words)),
        # One turn that goes on and on, and turns that count nothing.
        Growth(Span(140, 1_100), use_a_tool, open=lambda m, _: m.start(5, one_each, "s")),
        Growth(SHORTER, lambda m, _: m.ask(""), open=lambda m, _: m.start(3, count_words, "a b c")),
        Growth(Span(5, 40), lambda m, n: m.call(4 * n), look, lambda m, _: m.start(50, one_each)),
        Growth(BULKY, say_bulk, open=lambda m, _: m.start(10_000, count_json, "s")),
    ],
    changes=[
        lambda m, n: m.ask(odd_text(n)),
        lambda m, n: m.reply("a " * n),
        lambda m, n: m.call(1 + n % 3, odd_text(n // 3)),
        lambda m, _: m.window(),
    ],
)
