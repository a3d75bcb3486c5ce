"""The katas, as found in the `katas` folder."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from memory_properties import UsageError
from memory_properties.supervising import did_you_mean

LESSON_FILES = ("README.md", "hints.toml", "quiz.json")


@dataclass(frozen=True)
class Kata:
    number: int
    name: str
    folder: Path

    @property
    def starter(self) -> Path:
        """kata.py, unless the kata's answer is not code."""
        code = self.folder / "kata.py"
        others = (path for path in self.folder.glob("*.md") if path.name not in LESSON_FILES)
        return next(others, code)

    @property
    def readme(self) -> Path:
        return self.folder / "README.md"

    @property
    def quiz(self) -> Path:
        return self.folder / "quiz.json"

    @property
    def hints(self) -> dict[str, str]:
        """The hint for each property."""
        import tomllib

        return tomllib.loads((self.folder / "hints.toml").read_text(encoding="utf-8"))

    @property
    def reference(self) -> Path:
        import memory_reference

        return Path(memory_reference.__file__).with_name(self.name + self.starter.suffix)


@cache
def all_katas() -> list[Kata]:
    package = Path(__file__).parent
    # The wheel carries the folder inside this package; a checkout has it at the top.
    root = package / "katas" if (package / "katas").is_dir() else package.parents[1] / "katas"
    folders = sorted(root.glob("k[0-9][0-9]_*"))
    return [Kata(int(folder.name[1:3]), folder.name[4:], folder) for folder in folders]


def find_kata(text: str) -> Kata:
    """The kata with this name, number or folder name."""
    wanted = text.strip().rstrip("/").lower().replace("-", "_")
    katas = all_katas()
    for kata in katas:
        if wanted in (kata.name, kata.folder.name, str(kata.number), f"{kata.number:02d}"):
            return kata
    if wanted.isdigit():
        raise UsageError(f"There is no kata {text}. They are numbered 1 to {katas[-1].number}.")
    raise UsageError(f"There is no kata {text!r}. {did_you_mean(wanted, (k.name for k in katas))}")
