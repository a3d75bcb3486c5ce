"""One thread runs every call from a queue, under a flock that keeps out other processes."""

import fcntl
import json
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypedDict, TypeVar

Json = bool | int | float | str | list["Json"] | dict[str, "Json"] | None
T = TypeVar("T")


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
        self._tasks: queue.Queue[Callable[[], None] | None] = queue.Queue()
        self._writer = threading.Thread(target=self._serve, daemon=True)
        self._writer.start()

    def append(self, text: str) -> None:
        self._submit(lambda state: state["items"].append(text)).result()

    def items(self) -> list[str]:
        return self._submit(lambda state: state["items"], save=False).result()

    def get(self, key: str) -> Json:
        return self._submit(lambda state: state["values"].get(key), save=False).result()

    def update(self, key: str, change: Callable[[Json], Json]) -> Json:
        def action(state: State) -> Json:
            value = change(state["values"].get(key))
            state["values"][key] = value
            return value

        return self._submit(action).result()

    def claim(self, job: str) -> bool:
        def action(state: State) -> bool:
            if job in state["claims"]:
                return False
            state["claims"].append(job)
            return True

        return self._submit(action).result()

    def reset(self) -> None:
        self._submit(lambda state: state.update(empty())).result()

    def close(self) -> None:
        self._tasks.put(None)
        self._writer.join()

    def _submit(self, action: Callable[[State], T], *, save: bool = True) -> Future[T]:
        future: Future[T] = Future()

        def task() -> None:
            try:
                with self._lock_path.open("a") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX)
                    state = self._load()
                    result = action(state)
                    if save:
                        self._path.write_text(json.dumps(state))
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(result)

        self._tasks.put(task)
        return future

    def _serve(self) -> None:
        while task := self._tasks.get():
            task()

    def _load(self) -> State:
        try:
            state: State = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return empty()
        return state
