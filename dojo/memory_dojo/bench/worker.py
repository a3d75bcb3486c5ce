"""The process that `kata bench` times in. It is confined just as that of `kata check` is."""

import faulthandler
import json
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from inspect import isawaitable
from pathlib import Path
from typing import Any

from memory_dojo.bench.device import FLOOR, floor
from memory_dojo.bench.measure import BUILT_IN, SOLUTION, BenchJob
from memory_dojo.bench.timing import Task, interleave
from memory_dojo.bench.workloads import WORKLOADS, State, Workload
from memory_dojo.checking.channel import Channel
from memory_dojo.checking.worker import _first_load
from memory_properties._async import Lane
from memory_properties._confine import confine_writes, limit_resources
from memory_properties._errors import Escaped, UsageError
from memory_properties._frames import describe_error
from memory_properties._guard import Zone, guarded
from memory_properties._options import make_folders, parse_options
from memory_properties._sandbox import Sandbox
from memory_properties._subject import describe_missing
from memory_properties.atomic_checkpoints import suite

ROUNDS = 30
Factory = Callable[[Path], Any]


def work(job: BenchJob, channel: Channel) -> None:
    sandbox = Sandbox(Path(job.sandbox))
    writable = [job.sandbox, *job.writes_to]
    sys.dont_write_bytecode = True
    sandbox.move_in()
    limit_resources()
    make_folders(job.writes_to)
    confine_writes(writable)
    with guarded(zone := Zone(writable)):
        factories: dict[str, Factory] = {name: it.Checkpointer for name, it in BUILT_IN.items()}
        if job.solution:
            subject = suite.read(Path(job.solution))
            options = parse_options(_first_load(subject, zone, channel), suite.laws)
            if set(options.writes_to) - set(job.writes_to):
                return channel.send("writes_to", options.writes_to)
        try:
            if job.solution:
                factories[SOLUTION] = subject.load().factory
            for workload in WORKLOADS:
                if not zone.refused:
                    channel.send("samples", _time(workload, factories, job, channel))
        except BaseException as error:
            raise UsageError(describe_error(error)) from None
        finally:
            if zone.refused:  # Even if the solution has swallowed the refusal.
                raise Escaped(zone.refused[0])
        channel.send("done")


def _time(
    workload: Workload, factories: dict[str, Factory], job: BenchJob, channel: Channel
) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory(dir=job.sandbox) as root, ExitStack() as stack:
        tasks = {FLOOR: stack.enter_context(floor(Path(root), workload))}
        for name, factory in factories.items():
            channel.call_started()
            save = stack.enter_context(_saving(factory, Path(tempfile.mkdtemp(dir=root))))
            tasks[name] = Task(save, _with_heartbeat(workload.states(), channel))
        return interleave(tasks, rounds=ROUNDS, seconds=job.seconds / len(WORKLOADS))


@contextmanager
def _saving(factory: Factory, directory: Path) -> Iterator[Callable[[State], object]]:
    """A store's `save`. As in a check, it may be async, and its factory a context manager."""
    lane = Lane(None)
    settled = lane.settled
    made = store = settled(factory(directory))
    leave = None
    for enter, exit_ in (("__aenter__", "__aexit__"), ("__enter__", "__exit__")):
        if leave is None and hasattr(type(made), enter):
            entered, leave = settled(getattr(made, enter)()), getattr(made, exit_)
            store = made if entered is None else entered
    if not callable(save := getattr(store, "save", None)):
        raise TypeError(describe_missing(store, ["save"]))
    is_async = isawaitable(first := save({}))
    settled(first)
    yield (lambda state: settled(save(state))) if is_async else save
    for name in ("destroy", "close"):
        if hasattr(store, name) and not (name == "close" and leave and store is made):
            settled(getattr(store, name)())
            break
    if leave is not None:
        settled(leave(None, None, None))
    lane.close()


def _with_heartbeat(states: Iterator[State], channel: Channel) -> Iterator[State]:
    """Tell the supervisor that saves still return, but seldom, so that it does not disturb them."""
    last = 0.0
    for state in states:
        if time.monotonic() - last > 0.5:
            channel.call_started()
            last = time.monotonic()
        yield state


def main() -> None:
    channel = Channel()
    faulthandler.enable(2)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, 2)
    try:
        work(BenchJob(**json.loads(sys.argv[1])), channel)
    except (UsageError, Escaped) as error:
        channel.send("error", str(error))
    os._exit(0)  # Without waiting for a solution's threads, or running its exit handlers.


if __name__ == "__main__":
    main()
