"""One event loop for every coroutine of every store, since pools and locks are tied to a loop."""

import atexit
import sys
from collections.abc import Awaitable, Callable
from functools import cache
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

T = TypeVar("T")


def settled(result: Any) -> Any:
    """`result`, awaited if it needs to be."""
    if not isawaitable(result):
        return result

    async def wait(awaitable: Awaitable[Any]) -> Any:
        return await awaitable

    # On the calling thread, so that a connection made by a plain __init__ can still be used.
    return _loop().run_until_complete(wait(result))


def outside_any_loop(function: Callable[[], T]) -> T:
    """Call `function`, on a thread of its own if this one is already running an event loop."""
    if "asyncio" not in sys.modules or sys.modules["asyncio"]._get_running_loop() is None:
        return function()
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@cache
def _loop() -> "AbstractEventLoop":
    import asyncio  # Only here: importing it would slow down every check of a plain store.

    loop = asyncio.new_event_loop()
    atexit.register(_close, loop)
    return loop


def _close(loop: "AbstractEventLoop") -> None:
    """End the stores' background tasks first, or asyncio complains of each as the process exits."""
    import asyncio

    if tasks := asyncio.all_tasks(loop):
        for task in tasks:
            task.cancel()
        loop.run_until_complete(asyncio.wait(tasks, timeout=1))
    loop.close()
