"""A change runs outside any lock, and runs again if the value moved in the meantime."""

import fcntl
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

Json = bool | int | float | str | list["Json"] | dict[str, "Json"] | None


class State(TypedDict):
    items: list[str]
    values: dict[str, Json]
    claims: list[str]


def empty() -> State:
    return {"items": [], "values": {}, "claims": []}


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "state.json"
        self._lock_path = directory / "lock"

    def append(self, text: str) -> None:
        with self._locked():
            state = self._load()
            state["items"].append(text)
            self._save(state)

    def items(self) -> list[str]:
        with self._locked():
            return self._load()["items"]

    def get(self, key: str) -> Json:
        with self._locked():
            return self._load()["values"].get(key)

    def update(self, key: str, change: Callable[[Json], Json]) -> Json:
        while True:
            # Compare JSON text, since == takes True, 1 and 1.0 for the same.
            seen = json.dumps(self.get(key))
            value = change(json.loads(seen))
            with self._locked():
                state = self._load()
                if json.dumps(state["values"].get(key)) == seen:
                    state["values"][key] = value
                    self._save(state)
                    return value

    def claim(self, job: str) -> bool:
        with self._locked():
            state = self._load()
            if job in state["claims"]:
                return False
            state["claims"].append(job)
            self._save(state)
            return True

    def reset(self) -> None:
        with self._locked():
            self._save(empty())

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._lock_path.open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _load(self) -> State:
        try:
            state: State = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return empty()
        return state

    def _save(self, state: State) -> None:
        self._path.write_text(json.dumps(state))
