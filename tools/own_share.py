"""`nox -s own_share`: how much of a check's time is the suite's own, and not the store's."""

import runpy
import sqlite3
import time
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from inspect import isfunction
from pathlib import Path
from statistics import median
from types import ModuleType
from typing import Any

from memory_properties import atomic_checkpoints, key_scoping

EXAMPLES = Path(__file__).parents[1] / "examples"
SEEDS = range(3)
THREAD = {"configurable": {"thread_id": "1", "checkpoint_ns": ""}}


class Checkpoints:
    """LangGraph's SqliteSaver, as kata 8 sees a store."""

    def __init__(self, directory: Path) -> None:
        saver = import_module("langgraph.checkpoint.sqlite").SqliteSaver
        self.saver = saver(sqlite3.connect(directory / "checkpoints.db"))
        self.empty = import_module("langgraph.checkpoint.base").empty_checkpoint

    def save(self, state: object) -> None:
        self.saver.put(THREAD, {**self.empty(), "channel_values": state}, {}, {})

    def load(self) -> object:
        checkpoint = self.saver.get(THREAD)
        return checkpoint["channel_values"] if checkpoint else None

    def close(self) -> None:
        self.saver.conn.close()


class Stopwatch:
    """Adds up the time spent in the methods of a class, whatever they call in their turn."""

    def __init__(self) -> None:
        self.seconds, self._depth = 0.0, 0

    def timed(self, store: type) -> type:
        methods = {name: it for name, it in vars(store).items() if isfunction(it)}
        return type(store.__name__, (store,), {n: self._around(it) for n, it in methods.items()})

    def _around(self, method: Callable[..., object]) -> Callable[..., object]:
        clock = time.perf_counter  # Taken now, since some laws stop the module's clocks.

        @wraps(method)
        def timed(*args: object) -> object:
            self._depth, start = self._depth + 1, clock()
            try:
                return method(*args)
            finally:
                self._depth -= 1
                self.seconds += 0 if self._depth else clock() - start

        return timed


def measure(name: str, kata: ModuleType, store: type, *args: object, **options: Any) -> None:
    totals, shares = [], []
    for seed in SEEDS:
        watch, start = Stopwatch(), time.perf_counter()
        factory = partial(watch.timed(store), *args)
        report = kata.check(factory, level="safety", profile="quick", seed=seed, **options)
        totals.append(time.perf_counter() - start)
        shares.append(1 - watch.seconds / totals[-1])
        if not report.passed:
            raise SystemExit(str(report))
    print(f"| {name} | {median(totals):.1f} s | {median(shares):.0%} |", flush=True)


def example(name: str) -> dict[str, Any]:
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


def main() -> None:
    print("| Store | Kata | A check | The suite's share |\n|---|--:|--:|--:|")
    sqlite = example("test_langgraph_sqlite_store_scoping")
    measure("LangGraph's `SqliteStore` | 6", key_scoping, sqlite["Memories"])
    table = example("test_postgres_scoping")
    with (
        example("conftest")["postgres_server"]() as url,
        table["ConnectionPool"](url, min_size=1, kwargs={"autocommit": True}) as pool,
    ):
        with pool.connection() as connection:
            connection.execute(table["TABLE"])
        options = {"remote": True, "known_gaps": {"any_json_survives": "large floats"}}
        measure("PostgreSQL on loopback | 6", key_scoping, table["Memories"], pool, **options)
    options = {"known_gaps": {"failed_writes_are_never_acknowledged": "a failed first put"}}
    name = "LangGraph's `SqliteSaver`, under strace | 8"
    measure(name, atomic_checkpoints, Checkpoints, **options)


if __name__ == "__main__":
    main()
