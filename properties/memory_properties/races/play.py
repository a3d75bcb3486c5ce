"""One run of a plan, on a new store.

The store's code never runs in the calling thread, which stays free to see who waits.
"""

import asyncio
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from time import monotonic

from memory_properties._engine.options import Setting
from memory_properties._isolation.hooks import no_collections
from memory_properties._isolation.threads import as_stores_work
from memory_properties.races.calls import DESTROY, LIFE_CYCLE, Name, Op, Turn
from memory_properties.races.following import Role, acting, await_by_await, line_by_line, reach
from memory_properties.races.history import Made
from memory_properties.races.host import Host
from memory_properties.races.idle import all_asleep
from memory_properties.races.plans import Plan
from memory_properties.races.rescue import rescue
from memory_properties.races.scheduler import START, Abandoned, Actor, Scheduler
from memory_properties.races.workers import Worker

SHORTEST_TICK, LONGEST_TICK = 0.0003, 0.02
RESCUE_TRIES = 50


class Play:
    def __init__(
        self,
        plan: Plan,
        setting: Setting,
        hosts: Mapping[Name, Host | Worker],
        scheduler: Scheduler,
        *,
        is_narrated: bool,
    ) -> None:
        self._plan, self._setting, self._hosts, self._scheduler = plan, setting, hosts, scheduler
        self._history, self._is_narrated = scheduler.history, is_narrated
        self._workers = [host for host in hosts.values() if isinstance(host, Worker)]
        self._answers: dict[Op, object] = {}
        self._threads: set[threading.Thread] = set()
        self._fault: BaseException | None = None

    def run(self, directory: Path, notes: Path, time_limit: float) -> None:
        """Give it up if nobody gets anywhere for `time_limit` seconds."""
        with no_collections():  # An earlier store's finalizers would count as steps.
            director = self._start(lambda: self._direct(directory, notes))
            try:
                self._watch(director, time_limit)
            finally:
                if director.is_alive():
                    self._give_up(director, directory)
        if self._fault is not None:
            raise self._fault

    def _watch(self, director: threading.Thread, time_limit: float) -> None:
        pids = [os.getpid(), *(worker.pid for worker in self._workers)]
        stalled, progress, then = 0.0, 0, monotonic()
        while stalled < time_limit and director.is_alive():
            director.join(min(max(SHORTEST_TICK, stalled / 4), LONGEST_TICK))
            self._scheduler.look(lambda: all_asleep(pids))
            # Time in which the whole machine stood still is not the store's.
            passed = min(monotonic() - then, 2 * LONGEST_TICK)
            stalled = stalled + passed if progress == self._scheduler.progress else 0
            progress, then = self._scheduler.progress, monotonic()

    def _give_up(self, director: threading.Thread, directory: Path) -> None:
        self._scheduler.abandon()
        for worker in self._workers:
            worker.kill()
        for _ in range(RESCUE_TRIES):
            if isinstance(host := self._hosts["A"], Host):
                host.runner.cancel()
            director.join(LONGEST_TICK)
            if not director.is_alive():
                return
            rescue([*self._threads], directory)

    def _start(self, work: Callable[[], None]) -> threading.Thread:
        def run() -> None:
            try:
                with suppress(Abandoned):
                    as_stores_work(work)
            except BaseException as fault:
                self._fault = None if self._scheduler.is_abandoned else fault

        thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
        self._threads.add(thread)
        thread.start()
        return thread

    def _direct(self, directory: Path, notes: Path) -> None:
        hosts = [*dict.fromkeys(self._hosts.values())]
        for host in hosts:
            host.begin(directory, notes)
        try:
            self._take_turns(self._plan.before, self._history.before)
            if self._plan.racing and self._can_go_on():
                self._race()
            self._take_turns(self._plan.after, self._history.after)
        finally:
            for host in reversed(hosts):
                host.perform(DESTROY, {})

    def _can_go_on(self) -> bool:
        """Not without an instance, a server, or the answers that later calls are given."""
        if self._scheduler.is_abandoned:
            raise Abandoned
        history = self._history
        needed = [*history.before, *(it for it in history.calls if it.op in LIFE_CYCLE)]
        is_cut_off = any(it.outcome and it.outcome.lost_its_server for it in history.after)
        return not (is_cut_off or any(it.outcome and it.outcome.raised for it in needed))

    def _take_turns(self, turns: Sequence[Turn], calls: list[Made]) -> None:
        for name, op in turns if self._can_go_on() else ():
            calls.append(made := Made(name, op))
            outcome = self._hosts[name].perform(op, self._answers)
            if self._scheduler.is_abandoned:
                raise Abandoned
            made.outcome, self._answers[op] = outcome, outcome.value
            self._scheduler.note_progress()
            if outcome.raised and not self._can_go_on():
                return

    def _race(self) -> None:
        actors, host = self._scheduler.actors.values(), self._hosts["A"]
        if self._setting == "tasks" and isinstance(host, Host):
            host.runner.settled(self._gather(host))
        else:
            for thread in [self._start(partial(self._act, actor)) for actor in actors]:
                thread.join()

    def _act(self, actor: Actor) -> None:
        host, part = self._hosts[actor.name], Role(actor, self._is_narrated, self._threads)
        try:
            for op in self._plan.racing[actor.name]:
                actor.reach(START)
                with actor.making(op) as made, acting(part):
                    if isinstance(host, Worker):
                        made.outcome = host.perform(op, self._answers)
                    else:
                        made.outcome = line_by_line(part, host.perform, op, self._answers)
                if not self._can_go_on():
                    return
        finally:
            self._scheduler.finish(actor)

    async def _gather(self, host: Host) -> None:
        async with asyncio.TaskGroup() as group:
            for actor in self._scheduler.actors.values():
                group.create_task(self._act_as_a_task(actor, host))

    async def _act_as_a_task(self, actor: Actor, host: Host) -> None:
        part = Role(actor, self._is_narrated, self._threads)
        try:
            for op in self._plan.racing[actor.name]:
                await reach(actor, START)
                with actor.making(op) as made, acting(part):
                    work = host.perform_in_a_task(op, self._answers)
                    made.outcome = await await_by_await(part, work)
        finally:
            self._scheduler.finish(actor)
