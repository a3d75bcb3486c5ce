"""Getting a store out of a factory, which may be plain, async, yielding or a context manager."""

from collections.abc import Callable
from contextlib import ExitStack, asynccontextmanager, contextmanager
from inspect import isasyncgen, isgenerator
from typing import Any, TypeAlias

from memory_properties._engine.async_runner import AsyncRunner
from memory_properties._engine.bridge import Bridge

#: An `__exit__` or an `__aexit__`.
Leave: TypeAlias = Callable[..., object]


def open_store(make: Callable[[], Any], runner: AsyncRunner) -> tuple[Any, Leave | None]:
    """The store, and the way to end the factory's `with` block if it has one."""
    made, leave = runner.settled(_call_factory(make, runner)), None
    if isinstance(made, Bridge):
        return made, _connect(made, runner)
    for enter, end in (("__aenter__", "__aexit__"), ("__enter__", "__exit__")):
        if hasattr(type(made), enter):
            manager, made = made, runner.settled(getattr(made, enter)())
            made, leave = manager if made is None else made, getattr(manager, end)
            break
    if made is None:
        raise TypeError("the factory returned None, not a store")
    return made, leave


def close_store(store: Any, leave: Leave | None, runner: AsyncRunner) -> None:
    """Its `close()` if it has one, and then the end of the factory's `with` block."""
    can_close = callable(getattr(store, "close", None))
    try:
        if can_close:
            runner.settled(store.close())
    finally:
        # A store that is its own context manager need not survive being closed twice.
        if leave and not (can_close and getattr(leave, "__self__", None) is store):
            runner.settled(leave(None, None, None))


def _connect(bridge: Bridge, runner: AsyncRunner) -> Leave:
    opened = ExitStack()

    def open_(make: Callable[[], Any]) -> Any:
        store, leave = open_store(make, runner)
        opened.callback(close_store, store, leave, runner)
        return store

    with ExitStack() as on_failure:
        on_failure.callback(opened.close)
        bridge.connect(open_)
        on_failure.pop_all()
    return lambda *_: opened.close()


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
