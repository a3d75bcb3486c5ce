"""The walk through adding a kata works as written."""

import re
import textwrap
from pathlib import Path


class Tally:
    def __init__(self, directory):
        self.path = directory / "tally"
        self.path.touch()

    def add(self, amount):
        self.path.write_text("x" * (self.total() + amount))

    def total(self):
        return len(self.path.read_text())


class Forgetful(Tally):
    def close(self):
        self.path.unlink()


def test_the_example_kata_tells_right_from_wrong():
    page = (Path(__file__).parents[1] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    names = {"__name__": "tally"}
    exec(textwrap.dedent(re.search(r"```python\n(.*?) *```", page, re.DOTALL)[1]), names)
    assert names["check"](Tally, profile="quick").verdict == "pass"
    assert names["check"](Forgetful, profile="quick").failures[0].name == "survives_reopening"
