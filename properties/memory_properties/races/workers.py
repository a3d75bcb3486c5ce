"""An actor in a process of its own. Each of its steps is a question to the scheduler, by pipe."""

import gc
import multiprocessing
import os
import pickle
import signal
import stat
import sys
import threading
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from memory_properties._base.errors import CannotCheck
from memory_properties._engine.async_runner import own_loop
from memory_properties._isolation.hooks import trace_new_threads, tracing
from memory_properties._isolation.threads import as_stores_work
from memory_properties.races.calls import LIFE_CYCLE, Op
from memory_properties.races.following import Role, acting, light_sleep, role
from memory_properties.races.history import Line, Outcome, Step
from memory_properties.races.host import Answers, Host, Target
from memory_properties.races.points import Watcher

#: Forking takes no time, and any factory. Elsewhere it is unsafe or impossible.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
ENDED = Outcome(raised=("SystemExit",), error="the process ended")


class Worker:
    """Stands in for a `Host` in another process, which lasts for many runs."""

    def __init__(self, target: Target, ops: Iterable[Op]) -> None:
        """The process gets all the `ops` now, so that a lambda among them needs no pickling."""
        others = [*{*ops} - {*LIFE_CYCLE}]  # It has those, and would not know a copy of them.
        self._numbers = {op: number for number, op in enumerate([*LIFE_CYCLE, *others])}
        context: Any = multiprocessing.get_context(START_METHOD)
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, target, others))
        try:
            with theirs, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                self._process.start()  # Python warns of a fork beside other threads.
            self._pipe.recv()
        except (pickle.PicklingError, AttributeError, TypeError, EOFError) as error:
            raise CannotCheck(
                "Another process could not be given the store. On this platform the factory and "
                f"the callbacks have to be importable by name, so no lambda will do: {error!r}",
                "platform",
            ) from None
        self.pid: int = self._process.pid

    @property
    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def begin(self, directory: Path, notes: Path) -> None:
        self._ask("begin", directory, notes)

    def perform(self, op: Op, answers: Answers) -> Outcome:
        inputs, part = [answers[it] for it in op.inputs], role.get()
        return self._ask("perform", self._numbers[op], inputs, part and part.is_narrated)

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def close(self) -> None:
        self.kill()
        self._pipe.close()

    def _ask(self, *request: object) -> Outcome:
        part = role.get()
        with suppress(EOFError, OSError):
            self._pipe.send(request)
            while not isinstance(message := self._pipe.recv(), Outcome):
                assert part is not None
                self._pipe.send(getattr(part.actor, message[0])(*message[1:]))
            return message
        return ENDED


class _Relay:
    """The actor, as the worker's threads see it. While one of them is paused, all are."""

    def __init__(self, pipe: Any) -> None:
        self._pipe, self._lock = pipe, threading.RLock()
        self.watcher: Watcher | None = None

    def reach(self, step: Step) -> None:
        self._forward("reach", step)

    def record(self, what: Line) -> None:
        self._forward("record", what)

    def mark_time(self) -> None:
        self._forward("mark_time")

    def sleep(self, seconds: float) -> None:
        self._forward("sleep", seconds)

    def answer(self, outcome: Outcome) -> None:
        with self._lock:
            self.watcher = None
            try:
                self._pipe.send(outcome)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                self._pipe.send(Outcome(raised=("TypeError",), error=f"Its answer: {error}"))

    def tracer(self, frame: FrameType, event: str, arg: object) -> Any:
        tracer = self.watcher and self.watcher.tracer
        return tracer and tracer(frame, event, arg)

    def profiler(self, frame: FrameType, event: str, arg: object) -> None:
        if profiler := self.watcher and self.watcher.profiler:
            profiler(frame, event, arg)

    def _forward(self, *message: object) -> None:
        with self._lock:
            if self.watcher is not None:  # Or the call has ended, and nobody is listening.
                self._pipe.send(message)
                self._pipe.recv()


def _serve(pipe: Any, target: Target, ops: list[Op]) -> None:
    _leave_home(pipe.fileno())
    relay, host = _Relay(pipe), Host(target)

    def perform(number: int, inputs: list[object], is_narrated: bool | None) -> Outcome:
        op = [*LIFE_CYCLE, *ops][number]
        answers = dict(zip(op.inputs, inputs, strict=True))
        if is_narrated is None:  # The call is no part of the race.
            return host.perform(op, answers)
        watcher = relay.watcher = Watcher(relay, lines=False, io=True, narrating=is_narrated)
        with acting(Role(relay, is_narrated)), tracing(watcher.tracer, watcher.profiler):
            return host.perform(op, answers)

    trace_new_threads(relay.tracer, relay.profiler)
    with target.guard(), light_sleep():
        pipe.send("ready")
        while True:
            match pipe.recv():
                case "begin", directory, notes:
                    gc.collect()  # Here and not in a race, where finalizers would be steps.
                    as_stores_work(host.begin, directory, notes)
                    relay.answer(Outcome())
                case "perform", *request:
                    relay.answer(as_stores_work(perform, *request))


def _leave_home(pipe: int) -> None:
    """End with the parent, and share nothing of its own that a fork has copied."""

    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=end_with_the_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    gc.disable()
    own_loop.cache_clear()
    if START_METHOD == "fork":
        # Two processes on one of the parent's connections would get each other's replies.
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in {*map(int, os.listdir("/dev/fd"))} - {0, 1, 2, pipe}:
            with suppress(OSError):
                if stat.S_ISSOCK(os.fstat(descriptor).st_mode):
                    os.dup2(nothing, descriptor)
