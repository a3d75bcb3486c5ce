"""`kata quiz`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from memory_dojo.catalog import find_kata
from memory_dojo.commands.arguments import OptionalKata
from memory_dojo.display import read_answer, say, typed_at_terminal
from memory_properties import UsageError

if TYPE_CHECKING:
    from memory_dojo.quiz_file import Question


class Stage(StrEnum):
    pre = "pre"
    check = "check"
    post = "post"


def quiz(
    kata: OptionalKata = None,
    stage: Annotated[
        Stage | None,
        typer.Option(case_sensitive=False, help="Only those for before, during or after the kata."),
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Run this quiz file instead.")] = None,
) -> None:
    """Answer a few questions on a kata, and see each answer explained."""
    from memory_dojo.quiz_file import read_quiz

    if (kata is None) == (file is None):
        raise UsageError("Give either a kata, as in `kata quiz 1`, or --file with a quiz.")
    whole = read_quiz(file or find_kata(kata or "").quiz)
    questions = [each for each in whole.questions if stage in (None, each.stage)]
    if not questions:
        raise UsageError(f"This quiz has no question for the stage {stage}.")
    say(whole.title, "bold")
    score = 0
    for number, question in enumerate(questions, 1):
        say(f"\nQuestion {number} of {len(questions)}", "dim")
        answer = _ask(question)
        if answer is None:
            say(f"The answers ended, with {len(questions) - number + 1} left unanswered.", "yellow")
            break
        score += answer == question.correct
        _explain(question, answer)
    say(f"\nScore\n{score}/{len(questions)}", "bold")


def _ask(question: "Question") -> int | None:
    """The index of the option chosen, or None at the end of the input."""
    say(question.question, "bold")
    numbers = [str(number) for number in range(1, len(question.options) + 1)]
    for number, option in zip(numbers, question.options, strict=True):
        say(f"  {number}. {option}".replace("\n", "\n     "))
    while True:
        print(f"Your answer (1-{numbers[-1]}): ", end="", flush=True)
        typed = read_answer()
        choice = (typed or "").rstrip(".)")
        if typed is None or not (typed_at_terminal() and sys.stdout.isatty()):
            print(choice if choice in numbers else "")  # As a terminal would have echoed it.
        if typed is None:
            return None
        if choice in numbers:
            return numbers.index(choice)
        say(f"Type a number from 1 to {numbers[-1]}.", "yellow")


def _explain(question: "Question", answer: int) -> None:
    if answer == question.correct:
        say("✓ Right.", "green")
    else:
        right = question.options[question.correct]
        say(f"✗ No, the answer is {question.correct + 1}: {right}", "red")
    if question.explanation:
        say(question.explanation)
