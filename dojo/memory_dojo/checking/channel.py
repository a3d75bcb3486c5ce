"""What a worker tells its supervisor: results as lines of JSON, and each step on the board."""

import io
import json
import os
import sys
from typing import Any

from memory_dojo.checking.board import Board
from memory_dojo.checking.job import CALL_SECONDS
from memory_properties import Result
from memory_properties.runner import Call, Listener
from memory_properties.supervising import printable

OUTPUT_BYTES = 1_000
OUTPUT_LINES = 10


class Channel(Listener):
    """Takes over standard output for its messages, so that no `print` can be taken for one."""

    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        self._printed = _Tail()
        os.dup2(2, 1)
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self._printed, encoding="utf-8", errors="backslashreplace", write_through=True
        )

    def open_board(self, sandbox: str) -> None:
        self._board = Board(sandbox)

    def send(self, kind: str, content: object = None) -> None:
        self._pipe.write(f"{json.dumps([kind, content])}\n".encode())
        self._pipe.flush()

    def law_started(self, name: str) -> None:
        self._board.start_law()
        self.send("law", name)

    def example_started(self) -> None:
        self._printed.kept = b""
        self._board.start_example()

    def logged(self, line: Call | str) -> None:
        self._board.add_line(str(line))

    def call_started(self, limit: float | None = None) -> None:
        self._board.start_call(limit or CALL_SECONDS)

    def call_ended(self) -> None:
        self._board.end_call()

    def judged(self, result: Result) -> None:
        self.send("result", result.to_dict())

    def output(self) -> str:
        lines = self._printed.kept.decode(errors="replace").splitlines()
        return printable("\n".join(lines[-OUTPUT_LINES:]))


class _Tail(io.BytesIO):
    """A file that keeps only the end of what is written to it."""

    kept = b""

    def write(self, data: Any) -> int:
        self.kept = (self.kept + bytes(data[-OUTPUT_BYTES:]))[-OUTPUT_BYTES:]
        return len(data)

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """Stay open, whatever one example does."""
