"""One instance of the store, and the calls into it."""

import asyncio
import gc
import weakref
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial, wraps
from inspect import isawaitable, iscoroutinefunction, isfunction
from pathlib import Path
from traceback import walk_tb
from typing import Any

from memory_properties._base.frames import describe_error
from memory_properties._base.ownership import is_users
from memory_properties._base.values import copied
from memory_properties._engine.async_runner import AsyncRunner
from memory_properties._engine.opening import Leave, close_store, open_store
from memory_properties._engine.rejections import is_lost_connection
from memory_properties._engine.subject import Subject
from memory_properties._isolation.guard import WritePolicy
from memory_properties.races.calls import CLOSE, DESTROY, OPEN, REOPEN, Op
from memory_properties.races.following import reach, role
from memory_properties.races.history import Outcome, Step
from memory_properties.races.notebook import notebook
from memory_properties.races.points import enter, is_the_stores
from memory_properties.races.scheduler import Abandoned
from memory_properties.races.sources import short_path

Answers = Mapping[Op, object]


@dataclass(frozen=True)
class Target:
    """All that a process needs to know to open the store and call it."""

    subject: Subject
    #: The constructor's, after the directory.
    args: tuple[object, ...] = ()
    #: The methods whose answers mean nothing.
    silent: Collection[str] = ()
    is_durable: bool = True
    is_remote: bool = False
    #: If its writing is to be guarded: the folders that it may write in, and the sandbox.
    confinement: tuple[list[str], str] | None = None

    def guard(self) -> AbstractContextManager[object]:
        return WritePolicy(*self.confinement) if self.confinement else nullcontext()

    def kept(self, op: Op, answer: object) -> object:
        """A copy, since the store may go on to change what it has given out."""
        if op.method in self.silent:
            return None
        return deepcopy(copied(enter(op.view, answer) if op.view else answer))


class Host:
    def __init__(self, target: Target, loop: asyncio.AbstractEventLoop | None = None) -> None:
        self._target, self.runner = target, AsyncRunner(loop)
        self._instance: Any = None
        self._leave: Leave | None = None

    def begin(self, directory: Path, notes: Path) -> None:
        self._directory, notebook.path = directory, notes
        self._loaded = self._target.subject.load()

    def perform(self, op: Op, answers: Answers) -> Outcome:
        with self._outcome(op) as outcome:
            answer = self._start(op, answers, outcome)
            outcome.is_async = isawaitable(answer)
            outcome.value = self._target.kept(op, self.runner.settled(answer))
        return outcome

    async def perform_in_a_task(self, op: Op, answers: Answers) -> Outcome:
        with self._outcome(op) as outcome:
            answer = self._start(op, answers, outcome)
            outcome.is_async = isawaitable(answer)
            outcome.value = self._target.kept(op, await answer if outcome.is_async else answer)
        return outcome

    def _start(self, op: Op, answers: Answers, outcome: Outcome) -> Any:
        own = {OPEN: self._open, CLOSE: self._close, REOPEN: self._reopen, DESTROY: self._destroy}
        if op in own:
            return own[op]()
        return start(op, self._instance, answers, partial(_as_steps, outcome=outcome))

    @contextmanager
    def _outcome(self, op: Op) -> Iterator[Outcome]:
        outcome = Outcome()
        try:
            yield outcome
        except (Abandoned, GeneratorExit):
            raise
        except BaseException as error:
            note_error(outcome, op, error)
            outcome.error = outcome.error.replace(str(self._directory), "directory")
            outcome.lost_its_server = is_lost_connection(error, None, remote=False)

    def _open(self) -> None:
        factory = partial(enter, self._loaded.factory, self._directory, *self._target.args)
        self._instance, self._leave = open_store(factory, self.runner)

    def _close(self) -> None:
        instance, leave, self._instance, self._leave = self._instance, self._leave, None, None
        try:
            close_store(instance, leave, self.runner)
        finally:
            self.runner.close()
        with suppress(TypeError):  # None, or a class with __slots__.
            alive, instance, leave = weakref.ref(instance), None, None
            if alive() is not None:  # In a reference cycle it would keep its files locked.
                gc.collect(1)

    def _reopen(self) -> None:
        self._close()
        if not self._target.is_remote:  # A stand-in for a server may live in the file's globals.
            self._loaded = self._target.subject.load()
        self._open()

    def _destroy(self) -> None:
        try:
            if callable(getattr(self._instance, "destroy", None)):
                self.runner.settled(self._instance.destroy())
        finally:
            self._close()


def note_error(outcome: Outcome, op: Op, error: BaseException) -> None:
    if isinstance(error, op.caught):
        outcome.value = f"<raised {type(error).__name__}>"
        return
    outcome.raised = tuple(kind.__name__ for kind in type(error).__mro__)
    outcome.error = describe_error(error)
    frame, number = [*walk_tb(error.__traceback__)][-1]
    if is_the_stores(frame) and not is_users(frame):
        outcome.error += (
            f"\nIt was raised in {short_path(frame.f_code.co_filename)}, line {number}."
        )


def start(op: Op, store: object, answers: Answers, wrap: Callable[[Any], object]) -> Any:
    """Make the call, with `wrap(callback)` in place of each callback. Nothing is awaited."""

    def filled(argument: object) -> object:
        if isinstance(argument, Op):
            return answers[argument]
        return wrap(argument) if isfunction(argument) else copied(argument)

    if not isinstance(op.method, str):
        return enter(op.method, store)
    kwargs = {name: filled(argument) for name, argument in op.kwargs.items()}
    return enter(getattr(store, op.method), *map(filled, op.args), **kwargs)


def _as_steps(callback: Callable[..., Any], outcome: Outcome) -> Callable[..., Any]:
    """The caller can be paused in a callback, whichever thread or task the store runs it in."""
    part, caller = role.get(), _current_task()
    step = Step(callback.__name__, "callback", callee=callback.__name__)

    @wraps(callback)
    def plain(*args: object, **kwargs: object) -> object:
        if part and not (caller and _current_task()):  # To block a loop would pause both tasks.
            part.actor.reach(step)
        return callback(*args, **kwargs)

    @wraps(callback)
    async def awaited(*args: object, **kwargs: object) -> object:
        outcome.awaited.append((callback.__name__, copied(list(args))))
        if part:
            part.actor.mark_time()
            await reach(part.actor, step)
            part.actor.mark_time()
        return await _cancelling(caller, callback(*args, **kwargs))

    return awaited if iscoroutinefunction(callback) else plain


async def _cancelling(caller: "asyncio.Task[Any] | None", work: Awaitable[object]) -> object:
    """A callback raises `CancelledError` to have its caller's task really cancelled."""
    try:
        return await work
    except asyncio.CancelledError:
        if caller is not None and not caller.cancelling():
            caller.cancel()
            try:
                await asyncio.sleep(0.01)
            finally:
                caller.uncancel()
        raise


def _current_task() -> "asyncio.Task[Any] | None":
    return asyncio.current_task() if asyncio._get_running_loop() else None
