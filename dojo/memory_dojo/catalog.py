"""The katas and the exercises, as found in the folders of those names."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from memory_properties import UsageError
from memory_properties.supervising import did_you_mean

LESSON_FILES = ("README.md", "hints.toml", "quiz.json")
TESTS = "test_kata.py"
EXERCISE_ROWS = 50  # In the progress file, an exercise's number starts after this one.


@dataclass(frozen=True)
class Kata:
    number: int
    name: str
    folder: Path

    noun: ClassVar[str] = "kata"
    #: The command that watches its course.
    watcher: ClassVar[str] = "kata"

    @property
    def id(self) -> str:
        """The shortest way to name it in a command."""
        return str(self.number)

    @property
    def title(self) -> str:
        return f"{self.noun.capitalize()} {self.id}: {self.name}"

    @property
    def course(self) -> list["Kata"]:
        """This one and the others of its kind, in order."""
        return all_katas()

    @property
    def code(self) -> Path:
        return self.folder / "kata.py"

    @property
    def starter(self) -> Path:
        """kata.py, unless the kata's answer is not code."""
        others = (path for path in self.folder.glob("*.md") if path.name not in LESSON_FILES)
        return next(others, self.code)

    @property
    def entry(self) -> str | None:
        """What tests import from kata.py: the last class or function that it defines."""
        source = self.code.read_text(encoding="utf-8") if self.code.exists() else ""
        return next(reversed(re.findall(r"^(?:class|def) (\w+)", source, re.MULTILINE)), None)

    @property
    def is_a_store(self) -> bool:
        return (self.entry or "")[:1].isupper()

    @property
    def readme(self) -> Path:
        return self.folder / "README.md"

    @property
    def quiz(self) -> Path:
        return self.folder / "quiz.json"

    @property
    def hints(self) -> dict[str, str]:
        """The hint for each property."""
        return read_toml(self.folder / "hints.toml")

    @property
    def reference(self) -> Path:
        import memory_reference

        return Path(memory_reference.__file__).with_name(self.name + self.starter.suffix)


class Exercise(Kata):
    """A kata the other way round: the code is given, and the learner writes its tests."""

    noun = "exercise"
    watcher = "kata track"

    @property
    def id(self) -> str:
        return f"p{self.number - EXERCISE_ROWS}"

    @property
    def course(self) -> list[Kata]:
        return all_exercises()

    @property
    def starter(self) -> Path:
        return self.folder / TESTS

    @property
    def reference(self) -> Path:
        return self.folder / "test_answer.py"


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(path.read_text(encoding="utf-8"))


def shipped(folder: str) -> Path:
    """A folder of the checkout. The wheel carries it inside this package, under its last name."""
    package = Path(__file__).parent
    packed = package / Path(folder).name
    return packed if packed.is_dir() else package.parents[1] / folder


@cache
def all_katas() -> list[Kata]:
    folders = sorted(shipped("katas").glob("k[0-9][0-9]_*"))
    return [Kata(int(folder.name[1:3]), folder.name[4:], folder) for folder in folders]


@cache
def all_exercises() -> list[Kata]:
    folders = sorted(shipped("exercises").glob("p[0-9][0-9]_*"))
    return [Exercise(EXERCISE_ROWS + int(it.name[1:3]), it.name[4:], it) for it in folders]


def find_kata(text: str) -> Kata:
    """The kata or exercise with this name, number or folder name."""
    wanted = text.strip().rstrip("/\\").lower().replace("-", "_")
    katas, exercises = all_katas(), all_exercises()
    for kata in (*katas, *exercises):
        padded = kata.folder.name[:3].removeprefix("k")
        if wanted in (kata.name, kata.folder.name, kata.id, padded):
            return kata
    if wanted.removeprefix("p").isdigit():
        raise UsageError(
            f"There is no kata {text}. They are numbered 1 to {katas[-1].id}, "
            f"and the exercises p1 to {exercises[-1].id}."
        )
    names = (kata.name for kata in (*katas, *exercises))
    raise UsageError(f"There is no kata {text!r}. {did_you_mean(wanted, names)}")
