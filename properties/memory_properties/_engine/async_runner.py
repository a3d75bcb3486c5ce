"""One event loop for every coroutine of every store, since pools and locks are tied to a loop."""

import atexit
import sys
from collections.abc import Awaitable, Callable
from functools import cache
from inspect import isawaitable, isgenerator
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop, Future, Queue, Task

T = TypeVar("T")
_Outcome: TypeAlias = tuple[Any, BaseException | None]
_Job: TypeAlias = tuple[Awaitable[Any], "Future[_Outcome]"]


class AsyncRunner:
    """Awaits all that one store returns in one task, as the program that owns a store would.

    A task group must be left in the task that entered it, and context variables stay with a task.
    """

    def __init__(self, loop: "AbstractEventLoop | None") -> None:
        """`loop` is that of a team's async fixture, if there is one."""
        self._loop = loop
        self._task: Task[None] | None = None

    def settled(self, result: Any) -> Any:
        """`result`, awaited if it needs to be."""
        # isawaitable is slow on a class that it has not seen, and each load makes new ones.
        if not hasattr(type(result), "__await__") and not (
            isgenerator(result) and isawaitable(result)
        ):
            return result
        import asyncio  # Only here: importing it would slow down every check of a plain store.

        loop = self._loop = self._loop or own_loop()
        if self._task is None or self._task.done():
            self._jobs: Queue[_Job | None] = asyncio.Queue()
            self._task = loop.create_task(_serve(self._jobs))
        outcome: Future[_Outcome] = loop.create_future()
        self._jobs.put_nowait((result, outcome))
        # On the calling thread, so that a connection made by a plain __init__ can still be used.
        either: list[Future[Any]] = [outcome, self._task]  # The store may get its task cancelled.
        try:
            loop.run_until_complete(asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED))
        except BaseException:  # Ctrl-C, or a test's timeout: close() must not queue behind a hang.
            self._task.cancel()
            raise
        value, error = outcome.result() if outcome.done() else (None, asyncio.CancelledError())
        if isinstance(error, asyncio.CancelledError):  # No `Exception`, but the store's failure.
            raise RuntimeError("the call was cancelled").with_traceback(error.__traceback__)
        if error is not None:
            raise error
        return value

    def inside_the_loop(self, function: Callable[[], T]) -> T:
        async def call() -> T:
            return function()

        return cast(T, self.settled(call()))

    def cancel(self) -> None:
        """From another thread, cancel what is being awaited."""
        if (task := self._task) is not None:
            task.get_loop().call_soon_threadsafe(task.cancel)

    def close(self) -> None:
        task, self._task = self._task, None
        if task is not None and not task.done():
            import asyncio

            self._jobs.put_nowait(None)
            task.get_loop().run_until_complete(asyncio.wait([task]))


async def _serve(jobs: "Queue[_Job | None]") -> None:
    while job := await jobs.get():
        awaitable, outcome = job
        try:
            outcome.set_result((await awaitable, None))
        except BaseException as error:
            outcome.set_result((None, error))


def outside_any_loop(function: Callable[[], T]) -> T:
    """Call `function`, on a thread of its own if this one is already running an event loop."""
    if "asyncio" not in sys.modules or sys.modules["asyncio"]._get_running_loop() is None:
        return function()
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@cache
def own_loop() -> "AbstractEventLoop":
    import asyncio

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
