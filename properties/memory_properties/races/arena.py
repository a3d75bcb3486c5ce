"""What lasts from one run of a race to the next: the workers, the loop and the patches."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Self

from memory_properties._engine.async_runner import own_loop
from memory_properties._engine.listener import Listener
from memory_properties._engine.options import Setting
from memory_properties._isolation.sandbox import Sandbox, remove
from memory_properties.races.calls import NAMES, Name, Race
from memory_properties.races.following import (
    SteadyPool,
    following_jobs,
    following_tasks,
    light_sleep,
)
from memory_properties.races.history import History, Schedule
from memory_properties.races.host import Host, Target
from memory_properties.races.plans import Plan
from memory_properties.races.play import Play
from memory_properties.races.scheduler import ENDLESS, Patience, Scheduler
from memory_properties.races.workers import Worker


@dataclass
class Arena:
    """A `with` block for any number of runs of `races`. No thread or process outlasts it."""

    target: Target
    setting: Setting
    races: Sequence[Race]
    sandbox: Sandbox
    #: The seconds after which a run in which nobody gets anywhere is stuck.
    time_limit: float
    #: That of a team's async fixture, if there is one.
    loop: asyncio.AbstractEventLoop | None = None
    listener: Listener = field(default_factory=Listener)

    def __enter__(self) -> Self:
        self._workers: dict[Name, Worker] = {}
        self._undo = ExitStack()
        self._undo.callback(self._dismiss_workers)
        if self.setting != "processes":
            loop = self.loop or own_loop()
            for each in (self.target.guard(), light_sleep(), following_jobs()):
                self._undo.enter_context(each)
            self._undo.enter_context(following_tasks(loop))
            if self.loop is None:  # A pool of our own, so that its threads can be ended.
                loop.set_default_executor(pool := SteadyPool())
                self._undo.callback(loop.set_default_executor, ThreadPoolExecutor())
                self._undo.callback(lambda: pool.shutdown(wait=not self._was_stuck))
        self._was_stuck = False
        return self

    def __exit__(self, *error: object) -> None:
        self._undo.close()

    def run(
        self,
        plan: Plan,
        schedule: Schedule = (),
        patience: Patience = ENDLESS,
        *,
        is_narrated: bool = False,
        time_limit: float | None = None,
    ) -> History:
        scheduler = Scheduler(history := History(), schedule, patience)
        play = Play(plan, self.setting, self._hosts(), scheduler, is_narrated=is_narrated)
        directory, notes = self.sandbox.new_directory(), self.sandbox.tmp / "notebook"
        notes.write_bytes(b"")
        self.listener.call_started(10 * self.time_limit)
        try:
            play.run(directory, notes, time_limit or self.time_limit)
        finally:
            self.listener.call_ended()
            self._was_stuck |= history.is_stuck
            remove(directory)
        return history

    def _hosts(self) -> dict[Name, Host | Worker]:
        if self.setting != "processes":
            return dict.fromkeys(NAMES, Host(self.target, self.loop))
        if not (self._workers and all(worker.is_alive for worker in self._workers.values())):
            self._dismiss_workers()
            ops = [op for race in self.races for op in race.ops]
            for name in NAMES:
                self._workers[name] = Worker(self.target, ops)
        return {**self._workers}

    def _dismiss_workers(self) -> None:
        while self._workers:
            self._workers.popitem()[1].close()
