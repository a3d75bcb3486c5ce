"""The part of `nox -s katas` that holds each exercise's starter and model answer to its verdict."""

from collections.abc import Iterable, Iterator

from memory_dojo.catalog import LESSON_FILES, Exercise
from memory_dojo.catching.hunt import hunt
from memory_dojo.catching.suspects import lineup

FILES = {
    *LESSON_FILES,
    "rules.toml",
    "kata.py",
    "right.py",
    "wrong.py",
    "test_kata.py",
    "test_answer.py",
}
README_SECTIONS = ("## The code", "## The lesson", "## Your task", "## Read next")


def audit_exercise(exercise: Exercise, seeds: Iterable[int]) -> Iterator[str]:
    """Each thing that is wrong."""
    files = {path.name for path in exercise.folder.iterdir()} - {"__pycache__"}
    if odd := sorted(files ^ FILES):
        yield f"{exercise.name} lacks these files, or should not have them: {', '.join(odd)}"
        return
    readme = exercise.readme.read_text(encoding="utf-8")
    yield from (f"{exercise.name} has no {it!r}" for it in README_SECTIONS if it not in readme)
    if exercise.hints.keys() != {"false_alarm", "survivor"}:
        yield f"{exercise.name} needs two hints, false_alarm and survivor"
    if not 5 <= len(lineup(exercise).wrong) <= 10:
        yield f"{exercise.name} needs five to ten wrong solutions"
    for seed in seeds:
        for path, expected in ((exercise.starter, "fail"), (exercise.reference, "pass")):
            if (findings := hunt(exercise, path, seed)).verdict != expected:
                yield f"{exercise.name}/{path.name} should {expected}: {findings.to_dict()}"
