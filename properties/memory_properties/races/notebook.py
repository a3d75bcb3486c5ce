"""Where the callbacks of a race keep their state: empty in each run, and one for all processes."""

import json
from pathlib import Path


class Notebook:
    #: Each process's host sets this as a run begins.
    path: Path

    def write(self, text: str) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            print(json.dumps(text), file=file)

    def read(self) -> list[str]:
        return [json.loads(line) for line in self.path.read_bytes().splitlines()]


notebook = Notebook()
