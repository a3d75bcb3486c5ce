"""The solutions that a learner's tests are tried on."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from memory_dojo.catalog import Exercise, Kata, shipped
from memory_properties import UsageError


@dataclass(frozen=True)
class Suspect:
    name: str
    #: Its file, and the class or function in there.
    path: Path
    attribute: str
    #: The rest is for a wrong one. Its number stands in for its name, which says too much.
    number: int = 0
    mistake: str = ""
    nudge: str = ""
    #: The kata's property that catches it.
    caught_by: str = ""


@dataclass(frozen=True)
class Lineup:
    #: The reference comes first.
    right: list[Suspect]
    #: From the easiest to catch to the hardest.
    wrong: list[Suspect]


@cache
def lineup(kata: Kata) -> Lineup:
    if isinstance(kata, Exercise):
        return _of_an_exercise(kata, str(kata.entry))
    if not kata.is_a_store:
        raise UsageError(
            f"Kata {kata.id} is not a store, so there is nothing to catch. "
            f"To run its tests, use pytest in the workspace's {kata.folder.name}."
        )
    return _of_a_kata(kata, str(kata.entry))


def _of_a_kata(kata: Kata, entry: str) -> Lineup:
    """Each solution is a file, whose docstring tells its mistake."""
    right = [Suspect("reference", kata.reference, entry)]
    is_async = "async def" in kata.reference.read_text(encoding="utf-8")
    for path, source in _sources(shipped("tests/right") / kata.name):
        if is_async or "async def" not in source:  # Or the learner's tests would not await it.
            right.append(Suspect(path.stem, path, entry))
    found = []
    for path, source in _sources(shipped("reference/wrong") / kata.name):
        (law,) = re.findall(r'CAUGHT_BY = "(\w+)"', source)
        found.append((law, path, _paragraphs(ast.parse(source))[0]))
    laws = [*kata.hints]
    found.sort(key=lambda each: laws.index(each[0]))
    wrong = [
        Suspect(path.stem, path, entry, number, mistake, caught_by=law)
        for number, (law, path, mistake) in enumerate(found, 1)
    ]
    return Lineup(right, wrong)


def _of_an_exercise(exercise: Exercise, entry: str) -> Lineup:
    """Each is a class or function in one of two files. A docstring has the mistake, and a nudge."""
    right_file, wrong_file = exercise.folder / "right.py", exercise.folder / "wrong.py"
    right = [Suspect(_snake_case(it.name), right_file, it.name) for it in _defined(right_file)]
    wrong = [
        Suspect(_snake_case(it.name), wrong_file, it.name, number, mistake, nudge)
        for number, it in enumerate(_defined(wrong_file), 1)
        for mistake, nudge in [_paragraphs(it)]
    ]
    return Lineup([Suspect("reference", exercise.code, entry), *right], wrong)


def _sources(folder: Path) -> list[tuple[Path, str]]:
    return [(path, path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.py"))]


def _defined(path: Path) -> list[ast.ClassDef | ast.FunctionDef]:
    body = ast.parse(path.read_bytes()).body
    return [
        it for it in body if isinstance(it, ast.ClassDef | ast.FunctionDef) and it.name[0] != "_"
    ]


def _paragraphs(node: ast.Module | ast.ClassDef | ast.FunctionDef) -> list[str]:
    return [" ".join(it.split()) for it in (ast.get_docstring(node) or "").split("\n\n")]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()
