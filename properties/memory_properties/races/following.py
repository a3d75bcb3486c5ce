"""Following an actor into whatever runs on its behalf: its thread, its tasks and its pool jobs."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from types import coroutine as awaitable_generator
from typing import Any

from memory_properties._isolation.hooks import patched, tracing
from memory_properties.races.history import Step
from memory_properties.races.points import Listener, Watcher, enter, is_the_stores, line_of
from memory_properties.races.scheduler import Actor


@dataclass(frozen=True)
class Role:
    """Whom the running code works for."""

    actor: Listener
    #: Whether to record the user's lines, for a run that is going to be shown.
    is_narrated: bool
    #: The threads that have been at work in this run.
    threads: set[threading.Thread] = field(default_factory=set)


role: ContextVar[Role | None] = ContextVar("role", default=None)


@contextmanager
def acting(part: Role | None) -> Iterator[None]:
    token = role.set(part)
    try:
        yield
    finally:
        role.reset(token)


def line_by_line(part: Role, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call `function` in this thread, which can be paused at any of its lines."""
    watcher = Watcher(part.actor, lines=True, io=True, narrating=True)
    part.threads.add(threading.current_thread())
    with acting(part), tracing(watcher.tracer, watcher.profiler):
        return enter(function, *args, **kwargs)


def following_jobs() -> AbstractContextManager[None]:
    """A job that an actor gives to a pool, as `asyncio.to_thread` does, is that actor's."""
    usual = ThreadPoolExecutor.submit

    def submit(pool: Any, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        part = role.get()
        return usual(pool, partial(line_by_line, part, job) if part else job, *args, **kwargs)

    return patched(ThreadPoolExecutor, submit=submit)


class SteadyPool(ThreadPoolExecutor):
    """Each job of an actor's gets a new thread. In a used one, a store that keeps a connection for
    each thread would take other steps, by the luck of which thread is free."""

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if role.get() is None:
            return super().submit(job, *args, **kwargs)
        pool = ThreadPoolExecutor(1)
        future = pool.submit(job, *args, **kwargs)
        pool.shutdown(wait=False)
        return future


def light_sleep() -> AbstractContextManager[None]:
    usual = time.sleep

    def sleep(seconds: float, /) -> None:
        part = role.get()
        (part.actor.sleep if part and seconds > 0 else usual)(seconds)

    return patched(time, sleep=sleep)


@contextmanager
def following_tasks(loop: asyncio.AbstractEventLoop) -> Iterator[None]:
    """A task that an actor starts is that actor's."""
    usual: Any = loop.get_task_factory()

    def create(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> Any:
        work = await_by_await(part, work) if (part := role.get()) else work
        return usual(loop, work, **options) if usual else asyncio.Task(work, loop=loop, **options)

    loop.set_task_factory(create)
    try:
        yield
    finally:
        loop.set_task_factory(usual)


async def await_by_await(part: Role, work: Coroutine[Any, Any, Any]) -> Any:
    """Await `work`, which can be paused wherever it has really been suspended."""
    return await _driven(part, work)


async def reach(actor: Listener, step: Step) -> None:
    """As `Actor.reach`, but the other tasks go on meanwhile."""
    if not isinstance(actor, Actor):  # The other actor is in another process.
        return actor.reach(step)
    loop = asyncio.get_running_loop()
    while True:
        with actor.scheduler.changed:
            if actor.scheduler.admit(actor, step):
                return
            woken = asyncio.Event()
            actor.wakers.append(partial(loop.call_soon_threadsafe, woken.set))
        await woken.wait()


@awaitable_generator
def _driven(part: Role, work: Any) -> Generator[Any, None, Any]:
    error: BaseException | None = None
    while True:
        # No task can get in between two awaits, but a thread that is already running can.
        is_exposed = isinstance(part.actor, Actor) and part.actor.other.is_held_in_a_thread
        watcher = Watcher(part.actor, lines=False, io=is_exposed, narrating=part.is_narrated)
        try:
            with tracing(watcher.tracer, watcher.profiler):
                awaited = work.throw(error) if error else work.send(None)
        except StopIteration as stop:
            return stop.value
        finally:
            error = None
        try:
            with suppress(Exception):  # The coroutine itself asks the future how it has ended.
                yield awaited
            yield from reach(part.actor, _suspension(work)).__await__()
        except BaseException as thrown:
            error = thrown


def _suspension(work: Any) -> Step:
    lines = []
    while frame := getattr(work, "cr_frame", None) or getattr(work, "gi_frame", None):
        lines += [line_of(frame)] * is_the_stores(frame)
        work = getattr(work, "cr_await", None) or getattr(work, "gi_yieldfrom", None)
    own = [line for line in lines if line.is_own] or lines
    return Step(tuple(lines), "await", own[-1] if own else None)
