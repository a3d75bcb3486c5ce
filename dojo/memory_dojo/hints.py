"""The hint for a failure."""

from pathlib import Path

from memory_dojo.catalog import Exercise, Kata, read_toml
from memory_properties import Report

ERROR_HINTS = Path(__file__).with_name("error_hints.toml")
ON_REQUEST = "Your OPTIONS ask for `concurrency`, which this kata does not. Kata 17 teaches it."


def hint_for(kata: Kata, report: Report) -> str:
    """For the first property that fails."""
    failure = report.failures[0]
    if isinstance(kata, Exercise):
        return _for_an_exercise(kata, failure.name)
    hint = kata.hints.get(failure.name, ON_REQUEST).strip()
    if failure.raised is None:
        return hint
    causes = read_toml(ERROR_HINTS)
    cause = causes.get(failure.raised, causes["other"]).strip()
    opening = f"Your code raised {failure.raised}, at the line shown. {cause}"
    # The first property makes only plain calls. In a later one, the input may be the cause.
    is_first = failure is report.properties[0]
    return opening if is_first else f"{opening} If it happens only with these calls: {hint}"


def _for_an_exercise(exercise: Exercise, stage: str) -> str:
    from memory_dojo.catching.suspects import lineup
    from memory_dojo.catching.view import SUSPECT

    if not stage.startswith(SUSPECT):
        return exercise.hints["false_alarm"].strip()
    suspect = lineup(exercise).wrong[int(stage.removeprefix(SUSPECT)) - 1]
    mistake = f"Suspect {suspect.number} {suspect.mistake[0].lower()}{suspect.mistake[1:]}"
    return f"{mistake} {exercise.hints['survivor'].strip()}"
