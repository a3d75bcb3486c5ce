"""`nox -s langgraph_kit`: what LangGraph's own conformance kit says of the savers in tests/."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable
from importlib import import_module
from inspect import isawaitable
from pathlib import Path
from typing import Any

from tools.backends import Backend, backends

METHODS = ["put", "put_writes", "get_tuple", "list", "delete_thread"]
METHODS += ["copy_thread", "prune", "delete_for_runs"]


def with_async_methods(saver: type) -> type:
    """The kit calls only those, so a saver that lacks them is given some."""
    base = import_module("langgraph.checkpoint.base").BaseCheckpointSaver

    def has(name: str) -> bool:
        return getattr(saver, name) is not getattr(base, name)

    def twin(name: str) -> Callable[..., Any]:
        async def call(self: object, *args: object, **kwargs: object) -> object:
            return getattr(self, name)(*args, **kwargs)

        async def listing(self: Any, *args: object, **kwargs: object) -> AsyncIterator[object]:
            for each in [*self.list(*args, **kwargs)]:
                yield each

        return listing if name == "list" else call

    twins = {f"a{it}": twin(it) for it in METHODS if has(it) and not has(f"a{it}")}
    return type(saver.__name__, (saver,), twins)


async def passes(backend: Backend) -> bool:
    kit = import_module("langgraph.checkpoint.conformance")

    async def new_saver() -> AsyncIterator[object]:
        with tempfile.TemporaryDirectory() as directory:
            saver = with_async_methods(backend.factory)(Path(directory))
            yield saver
            if hasattr(saver, "close") and isawaitable(closing := saver.close()):
                await closing

    report = await kit.validate(kit.checkpointer_test(name=str(backend))(new_saver))
    return bool(report.passed_all())


def main() -> None:
    verdicts = {it: asyncio.run(passes(it)) for it in backends("langgraph_saver")}
    right = [passed for it, passed in verdicts.items() if it.expected == "pass"]
    wrong = {it: passed for it, passed in verdicts.items() if it.expected != "pass"}
    missed = [it.factory.__name__ for it, passed in wrong.items() if passed]
    print(f"The kit passes {sum(right)} of {len(right)} right savers.")
    print(f"It catches {len(wrong) - len(missed)} of {len(wrong)} wrong ones, and misses:")
    print(*missed, sep="\n")


if __name__ == "__main__":
    main()
