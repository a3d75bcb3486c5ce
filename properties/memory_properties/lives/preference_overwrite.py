"""Kata 2: a mind that keeps changing, and thousands of names or of choices."""

from typing import Any

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.canaries import marker
from memory_properties.lives.materials import BULKY, LONG, SHORT, SHORTER, bulky, secret
from memory_properties.preference_overwrite import Allowed, Choice, Choices

CHOICES: list[Choice] = [False, "", True, "short", "True", "long"]
NUMBERS: list[Any] = [0, 1]
#: Two of the lists read the same once their choices are made into text.
PLANTED: Allowed = {
    **{f"p{number}": CHOICES for number in range(6)},
    "flag": [True, False],
    "word": ["True", "False"],
}


def open_with_names(m: Choices, count: int) -> None:
    # Neighbours list their choices in different orders.
    names = {f"n{n}": CHOICES[n % 3 :] + CHOICES[: n % 3] for n in range(count + 1)}
    m.open({**PLANTED, **names})


def open_with_choices(m: Choices, count: int) -> None:
    """All plain, so that a store which rejects odd rules has a life too."""
    m.open({"busy": [f"v{number}" for number in range(count + 1)]})


def open_with_every_length(m: Choices, count: int) -> None:
    choices = [*CHOICES, *(f"v{number}" for number in range(count))]
    m.open({**PLANTED, **{f"n{length}": choices[:length] for length in range(count + 1)}})


def choose_the_last(m: Choices, number: int) -> None:
    """The place that needs the most bits. Then what a long list's index may take for a choice."""
    last = CHOICES[number - 1] if number <= len(CHOICES) else f"v{number - len(CHOICES) - 1}"
    for value in (last, NUMBERS[number % 2], "False"):
        m.choose(f"n{number}", value)


def open_with_a_few(m: Choices, age: int) -> None:
    m.open({**PLANTED, "busy": CHOICES})


def choose(m: Choices, name: str, number: int) -> None:
    m.choose(name, CHOICES[number % len(CHOICES)])


def read_busy(m: Choices, number: int) -> None:
    if number % 2:
        m.get("busy")
    else:
        m.snapshot()


story = LifeStory[Choices](
    growths=[
        Growth(LONG, lambda m, n: choose(m, "busy", n), read_busy, open_with_a_few),
        Growth(
            SHORT,
            lambda m, n: choose(m, f"n{n}", n // 2),
            read=lambda m, n: m.get(f"n{n // 2}"),
            open=open_with_names,
        ),
        Growth(
            Span(270, 1_100), lambda m, n: m.choose("busy", f"v{n}"), read_busy, open_with_choices
        ),
        Growth(Span(70, 300), choose_the_last, open=open_with_every_length),
        Growth(SHORTER, lambda m, n: m.choose("busy", marker(n)), open=open_with_a_few),
        Growth(BULKY, lambda m, n: m.choose("busy", bulky(m, n)), open=open_with_a_few),
    ],
    plants=[
        lambda m, n: choose(m, "flag" if n % 4 else "word", n),
        lambda m, n: m.get(f"p{n % 6}"),
        lambda m, n: choose(m, f"p{n % 6}", n),
    ],
    changes=[
        lambda m, n: choose(m, f"p{n % 6}", n // 6),
        lambda m, n: m.choose(f"p{n % 6}", secret(n)),
    ],
)
