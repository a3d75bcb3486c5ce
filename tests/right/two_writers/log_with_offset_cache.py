"""Writes go on the end of a locked log, and each instance replays only what it has not seen."""

import fcntl
import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import BinaryIO

Json = bool | int | float | str | list["Json"] | dict[str, "Json"] | None


def write(log: BinaryIO, kind: str, text: str, value: Json = None) -> None:
    if log.tell() == 0:
        # A random first line tells every cache that the log has started again.
        log.write(f"{uuid.uuid4()}\n".encode())
    log.write(f"{json.dumps([kind, text, value])}\n".encode())


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "log.jsonl"
        self._forget(b"")

    def append(self, text: str) -> None:
        with self._caught_up() as log:
            write(log, "item", text)

    def items(self) -> list[str]:
        with self._caught_up():
            return list(self._items)

    def get(self, key: str) -> Json:
        with self._caught_up():
            return deepcopy(self._values.get(key))

    def update(self, key: str, change: Callable[[Json], Json]) -> Json:
        with self._caught_up() as log:
            value = change(deepcopy(self._values.get(key)))
            write(log, "value", key, value)
            return value

    def claim(self, job: str) -> bool:
        with self._caught_up() as log:
            if job in self._claims:
                return False
            write(log, "claim", job)
            return True

    def reset(self) -> None:
        with self._caught_up() as log:
            log.truncate(0)

    @contextmanager
    def _caught_up(self) -> Iterator[BinaryIO]:
        # Closing the log flushes it and then drops the lock, which also guards the cache.
        with self._path.open("a+b") as log:
            fcntl.flock(log, fcntl.LOCK_EX)
            log.seek(0)
            first_line = log.readline()
            if first_line != self._first_line:
                self._forget(first_line)
            log.seek(self._offset)
            for line in log.readlines():
                self._apply(line)
                self._offset += len(line)
            yield log

    def _forget(self, first_line: bytes) -> None:
        self._first_line = first_line
        self._offset = len(first_line)
        self._items: list[str] = []
        self._values: dict[str, Json] = {}
        self._claims: set[str] = set()

    def _apply(self, line: bytes) -> None:
        kind, text, value = json.loads(line)
        if kind == "item":
            self._items.append(text)
        elif kind == "value":
            self._values[text] = value
        else:
            self._claims.add(text)
