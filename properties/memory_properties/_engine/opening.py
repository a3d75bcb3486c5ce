"""Getting a store out of a factory, which may be plain, async, yielding or a context manager."""

from collections.abc import Callable
from contextlib import asynccontextmanager, contextmanager
from inspect import isasyncgen, isgenerator
from typing import Any, TypeAlias

from memory_properties._engine.async_runner import AsyncRunner

#: An `__exit__` or an `__aexit__`.
Leave: TypeAlias = Callable[..., object]


def open_store(make: Callable[[], Any], runner: AsyncRunner) -> tuple[Any, Leave | None]:
    """The store, and the way to end the factory's `with` block if it has one."""
    made, leave = runner.settled(_call_factory(make, runner)), None
    for enter, end in (("__aenter__", "__aexit__"), ("__enter__", "__exit__")):
        if hasattr(type(made), enter):
            manager, made = made, runner.settled(getattr(made, enter)())
            made, leave = manager if made is None else made, getattr(manager, end)
            break
    if made is None:
        raise TypeError("the factory returned None, not a store")
    return made, leave


def _call_factory(make: Callable[[], Any], runner: AsyncRunner) -> Any:
    try:
        made = make()
    except RuntimeError as error:
        if "no running event loop" not in str(error):
            raise
        made = runner.inside_the_loop(make)  # Some async clients can only be made there.
    # A factory that yields its store, as a pytest fixture does, is a context manager too.
    if isasyncgen(made):
        return asynccontextmanager(lambda: made)()
    return contextmanager(lambda: made)() if isgenerator(made) else made
