"""Kata 15's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from memory_properties.authoring import (
    add_common_laws,
    add_long_life,
    add_walks,
    pin,
    varied,
)
from memory_properties.conversation_window import suite
from memory_properties.lives.conversation_window import story
from memory_properties.models.talking import POSTCONDITIONS, Talking
from memory_properties.models.talks import (
    AMPLE,
    ARGUMENTS,
    Count,
    calls,
    count_json,
    count_words,
    one_each,
)
from memory_properties.strategies import AWKWARD_TEXT, LONG_TEXT

#: Who speaks, and the words. A number is a round of so many calls.
LINES = [
    *("user a", "reply a", "user a", "user ", "reply ", "user a b", "1", "reply a b c", "user a"),
    *("3", "2 a b", "user a", "reply a", "user ", "user ", "user a b c d e f g h", "user a", "1 "),
    *("1", "reply a", "user a", "user a b", "reply a b c d e f", "user a", "2", "user ", "user a"),
    *("reply a", "user a", "user a", "user a b", "user a", "user a", "user "),
]
#: Budgets in short messages, ways to count, and system messages.
SETTINGS: list[tuple[int, Count, str | None]] = [
    (3, one_each, None),
    (5, one_each, ""),
    (4, count_words, "a b"),
    (8, count_words, None),
    (2, count_words, "a b c"),  # The system message is over budget by itself.
    (14, count_json, "s"),
    (AMPLE, count_words, "s"),
]


def speak(m: Talking, line: str) -> None:
    who, space, text = line.partition(" ")
    if who.isdigit():
        m.call(int(who), text if space else None, ARGUMENTS[int(who) - 1])
        m.answer(-1, "a b")
    elif who == "user":
        m.ask(text)
    else:
        m.reply(text)


def slide(m: Talking, lines: list[str], setting: int, looks: bool = True) -> None:
    """As the window slides along, its edge comes to fall on each kind of message."""
    m.start(*SETTINGS[setting])
    for line in lines:
        if looks:
            m.window()
        speak(m, line)


for setting in reversed(range(len(SETTINGS))):
    pin(lines=LINES, setting=setting)(slide)
for postcondition in POSTCONDITIONS:
    suite.regression(postcondition)(slide)


@suite.regression("looking_changes_nothing")
@pin(lines=LINES, setting=2)
@pin(lines=LINES[:12], setting=6)
def _(m: Talking, lines: list[str], setting: int) -> None:
    slide(m, lines, setting)
    m.window()
    unseen = Talking(m.example)
    slide(unseen, lines, setting, looks=False)
    unseen.shown = m.shown
    unseen.window()


@suite.regression("survives_reopening")
@pin(lines=LINES[:18], setting=1)
@pin(lines=LINES[6:], setting=3)
@pin(lines=LINES[:10], setting=6)
def _(m: Talking, lines: list[str], setting: int) -> None:
    m.start(*SETTINGS[setting])
    for line in lines:
        m.window()
        m.reopen()
        m.window()
        speak(m, line)
        if m.model.awaited:
            m.reopen()


@suite.regression("survives_reopening")
def _(m: Talking) -> None:
    """A call with no result yet is not the remains of a crash."""
    m.call()
    m.reopen()


@suite.regression("any_text_survives")
@pin(texts=AWKWARD_TEXT)
@pin(texts=[LONG_TEXT])
def _(m: Talking, texts: list[str]) -> None:
    m.instruct(texts[-1])
    for text in texts:
        m.ask(text)
        if text and not m.stand_ins.pools and m.take_the_floor():
            m.add(calls(text, text=text, name=text))
        m.answer(0, text)
        m.reply(text)
    m.reopen()


@suite.regression("a_budget_of_zero_is_valid")
@pin(lines=LINES[:8], prompt=None)
@pin(lines=LINES[:8], prompt="a")
def _(m: Talking, lines: list[str], prompt: str | None) -> None:
    m.start(0, count_words, prompt)
    for line in lines:
        speak(m, line)
        m.window()
    m.reopen()


def exercise_every_write(m: Talking, name: str, value: str) -> None:
    m.instruct(value)
    m.ask(value)
    if m.take_the_floor():
        m.add(calls(name, name=name))
    m.answer(0, value)
    m.reply(value)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.ask(varied(m, n)),
        lambda m, n: m.call(1 + n % 2),
        lambda m, _: m.window(),
    ],
)


@suite.regression("instances_share_nothing")
def _(m: Talking) -> None:
    """Equal messages, which the two stores count in different ways."""
    m.example.one_load = True
    for machine, setting in ((m, 0), (Talking(m.example), 3)):
        slide(machine, LINES[:10], setting)


add_walks(suite)
add_long_life(suite, story)
