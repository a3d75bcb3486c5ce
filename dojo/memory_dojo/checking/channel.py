"""The worker's side of the pipe: each step as a line of JSON, apart from what is printed."""

import io
import json
import os
import sys
from typing import Any

from memory_properties._listener import Listener
from memory_properties._report import Result
from memory_properties._show import printable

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

    def send(self, kind: str, content: object = None, *, flush: bool = True) -> None:
        self._send_line(f'["{kind}", {json.dumps(content)}]', flush=flush)

    def _send_line(self, line: str, *, flush: bool = True) -> None:
        self._pipe.write(f"{line}\n".encode())
        if flush:
            self._pipe.flush()

    def law_started(self, name: str) -> None:
        self.send("law", name)

    def example_started(self) -> None:
        self._printed.kept = b""
        self.send("example", flush=False)

    def logged(self, line: str) -> None:
        self.send("line", line, flush=False)  # It goes out before the call that it describes.

    def call_started(self, limit: float | None = None) -> None:
        self._send_line('["call", null]' if limit is None else json.dumps(["call", limit]))

    def call_ended(self) -> None:
        self._send_line('["return", null]')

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
