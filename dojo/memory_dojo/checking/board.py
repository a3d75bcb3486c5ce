"""Where a worker has got to, in memory that it shares with its supervisor.

This changes thousands of times a second, and its details matter only once the worker has hung or
died. Sending each change through the pipe would take a fifth of a crash property's time.
"""

import mmap
from pathlib import Path

SIZE = 2**20
_CALLS, _LIMIT_MS, _EXAMPLES, _END = range(4)  # The numbers that the board starts with.
_START = 4 * 8  # Then comes the transcript, with a NUL after each line.


class Board:
    """The supervisor makes it and reads it. The worker opens it and writes."""

    def __init__(self, sandbox: str, *, new: bool = False) -> None:
        path = Path(sandbox, "board")
        if new:
            path.write_bytes(bytes(SIZE))
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), SIZE)
        self._numbers = memoryview(self._memory)[:_START].cast("q")
        self._numbers[_END] = _START

    def close(self) -> None:
        self._numbers.release()
        self._memory.close()

    def start_law(self) -> None:
        self._numbers[_EXAMPLES] = 0

    def start_example(self) -> None:
        self._numbers[_EXAMPLES] += 1
        self._numbers[_END] = _START

    def add_line(self, line: str) -> None:
        data = f"{line}\0".encode(errors="backslashreplace")[_START - SIZE :]
        start = self._numbers[_END]
        if start + len(data) > SIZE:
            start = _START  # The latest lines are the ones that explain a hang.
        self._memory[start : start + len(data)] = data
        self._numbers[_END] = start + len(data)

    def start_call(self, seconds: float) -> None:
        self._numbers[_CALLS] += 1
        self._numbers[_LIMIT_MS] = int(seconds * 1000)

    def end_call(self) -> None:
        self._numbers[_LIMIT_MS] = 0

    @property
    def position(self) -> list[int]:
        """Changes with each call and example. Not with each line: a loop may log for ever."""
        return self._numbers[:_END].tolist()

    @property
    def call_limit(self) -> float:
        """The seconds that the running call may take, or 0 between calls."""
        return self._numbers[_LIMIT_MS] / 1000

    @property
    def examples(self) -> int:
        return self._numbers[_EXAMPLES]

    @property
    def transcript(self) -> list[str]:
        return self._memory[_START : self._numbers[_END]].decode(errors="replace").split("\0")[:-1]
