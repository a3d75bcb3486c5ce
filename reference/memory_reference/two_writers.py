"""Kata 17: one lock, kept by the operating system, around every read and every write."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def locking(descriptor: int) -> Iterator[None]:
        while True:  # LK_LOCK would wait too, but tries once a second and gives up after ten.
            with suppress(OSError):
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                break
            time.sleep(0.001)
        try:
            yield
        finally:
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    @contextmanager
    def locking(descriptor: int) -> Iterator[None]:
        fcntl.flock(descriptor, fcntl.LOCK_EX)  # Not lockf, which a process's threads all share.
        yield  # Closing the descriptor releases it, and so does the end of the process.


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        # Nothing is read here, since another process could make it stale. Nothing is written
        # either, since another could be writing too.
        self._path = directory / "memory.json"
        # A file of its own, which is never removed. Whoever was waiting on a removed file would
        # get a lock that nobody else can see.
        self._lock = directory / "lock"

    def append(self, text: str) -> None:
        with self._changing() as state:
            state["items"].append(text)

    def items(self) -> list[str]:
        with self._locked():  # Readers too, or they could see a file that is half written.
            return list(self._load()["items"])

    def get(self, key: str) -> Any:
        with self._locked():
            return self._load()["values"].get(key)

    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._changing() as state:
            value = state["values"][key] = change(state["values"].get(key))
        return value  # Not `self.get(key)`, which could already be the next writer's.

    def claim(self, job: str) -> bool:
        with self._changing() as state:  # The look and the write are under one lock.
            is_new = job not in state["claims"]
            state["claims"][job] = True
        return is_new

    def reset(self) -> None:
        with self._locked():
            self._path.unlink(missing_ok=True)  # One file, so all three go at one instant.

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with self._locked():
            state = self._load()
            yield state  # If the caller raises, nothing is saved.
            # (Overwriting in place is not safe in a crash. That is kata 8.)
            self._path.write_text(json.dumps(state), encoding="utf-8")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        # The lock belongs to the descriptor, so with a new one each time it parts threads too.
        descriptor = os.open(self._lock, os.O_RDWR | os.O_CREAT)
        try:
            with locking(descriptor):
                yield
        finally:
            os.close(descriptor)

    def _load(self) -> Any:
        try:
            return json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return {"items": [], "values": {}, "claims": {}}
