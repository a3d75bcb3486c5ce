"""Every solution in the repository, with the verdict that it must get."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from memory_dojo.catalog import Kata

ROOT = Path(__file__).parents[1]
_BEYOND_PYTHON = re.compile(rb"^(import|from) (sqlite3|subprocess|ctypes|mmap)\b", re.MULTILINE)

# One wrong solution calls a model. The workers inherit no key, so that costs a maintainer nothing.
for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
    os.environ.pop(name, None)


@dataclass(frozen=True)
class Solution:
    kata: Kata
    path: Path
    expected: str
    #: For a wrong solution, the property that it names.
    caught_by: str | None = None

    @property
    def is_pure_python(self) -> bool:
        """Whether it does all its writing from Python, where no strace is needed to see it."""
        return not _BEYOND_PYTHON.search(self.path.read_bytes())

    def __str__(self) -> str:
        return str(self.path.relative_to(ROOT) if self.path.is_relative_to(ROOT) else self.path)


def right_solutions(kata: Kata) -> list[Solution]:
    paths = [kata.reference, *_files(ROOT / "tests" / "right" / kata.name)]
    return [Solution(kata, path, "pass") for path in paths]


def wrong_solutions(kata: Kata) -> list[Solution]:
    paths = _files(ROOT / "reference" / "wrong" / kata.name)
    return [Solution(kata, path, "fail", _caught_by(path)) for path in paths]


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.is_file())


def _caught_by(path: Path) -> str:
    # Read as text: a wrong solution runs only under the guard, and a policy is not Python.
    found = re.search(r"CAUGHT_BY\W+(\w+)", path.read_text(encoding="utf-8-sig"))
    return found[1] if found else ""
