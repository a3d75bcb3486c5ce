"""The process that `kata bench` times in. It is confined just as that of `kata check` is."""

import json
import sys
import tempfile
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
from memory_dojo.checking.confinement import confined, first_load, serve
from memory_properties import UsageError
from memory_properties.atomic_checkpoints import suite
from memory_properties.runner import AsyncRunner, Escaped, describe_error, describe_missing

ROUNDS = 30
Factory = Callable[[Path], Any]


def work(channel: Channel) -> None:
    job = BenchJob(**json.loads(sys.argv[1]))
    with confined(job, channel) as policy:
        factories: dict[str, Factory] = {name: it.Checkpointer for name, it in BUILT_IN.items()}
        if job.solution:
            subject = suite.read(Path(job.solution))
            first_load(subject, suite, job, policy, channel)
        try:
            if job.solution:
                channel.call_started()
                factories[SOLUTION] = subject.load().factory
            for workload in WORKLOADS:
                if not policy.refused:
                    channel.send("samples", _time(workload, factories, job, channel))
        except BaseException as error:
            raise UsageError(describe_error(error)) from None
        finally:
            if policy.refused:  # Even if the solution has swallowed the refusal.
                raise Escaped(policy.refused[0])
        channel.send("done")


def _time(
    workload: Workload, factories: dict[str, Factory], job: BenchJob, channel: Channel
) -> dict[str, list[float]]:
    channel.call_ended()  # Making the states and the floor's file is not the solution's time.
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
    runner = AsyncRunner(None)
    settled = runner.settled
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
    runner.close()


def _with_heartbeat(states: Iterator[State], channel: Channel) -> Iterator[State]:
    """Show the supervisor that saves still return."""
    for state in states:
        channel.call_started()
        yield state


if __name__ == "__main__":
    serve(work)
