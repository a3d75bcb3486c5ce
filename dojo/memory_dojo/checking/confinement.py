"""What every process that runs a solution does first, and how it ends."""

import faulthandler
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from memory_dojo.checking.channel import Channel
from memory_dojo.checking.job import LOAD_SECONDS, Job
from memory_properties import UsageError
from memory_properties.runner import (
    Contract,
    Escaped,
    Options,
    SourceFile,
    WriteBlocked,
    WritePolicy,
    confine_writes,
    leave_no_core_dump,
    make_folders,
)
from memory_properties.supervising import Sandbox


class WritesElsewhere(BaseException):
    """The file names further folders. Confinement cannot be loosened, so it needs a new worker."""


def serve(work: Callable[[Channel], None]) -> NoReturn:
    channel = Channel()
    faulthandler.enable(2)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, 2)  # The supervisor's "where are you stuck?".
    try:
        work(channel)
    except WritesElsewhere as folders:
        channel.send("writes_to", folders.args)
    except (UsageError, Escaped) as error:
        channel.send("error", str(error))
    except Exception:
        channel.send("error", f"A fault in the checker itself:\n{traceback.format_exc()}")
    os._exit(0)  # Without waiting for a solution's threads, or running its exit handlers.


@contextmanager
def confined(job: Job, channel: Channel) -> Iterator[WritePolicy]:
    """The zone covers the time between calls too, when a solution's threads may still run."""
    writable = [job.sandbox, *job.writes_to]
    channel.open_board(job.sandbox)
    sys.dont_write_bytecode = True
    sandbox = Sandbox(Path(job.sandbox))
    sandbox.move_in()
    leave_no_core_dump()
    make_folders(job.writes_to)
    confine_writes(writable)
    # Naming the stores' folder allows nothing more. It makes the paths in it quick to judge.
    with WritePolicy([*writable, sandbox.stores]) as policy:
        yield policy


def first_load(
    subject: SourceFile, suite: Contract, job: Job, policy: WritePolicy, channel: Channel
) -> Options:
    channel.call_started(LOAD_SECONDS)
    try:
        given = subject.first_load()
    except WriteBlocked:
        given = {}
    finally:
        channel.call_ended()
        if policy.refused:
            raise Escaped(f"While the file loaded:\n{policy.refused[0]}")
    options = suite.options(given)
    if job.atomic_sectors:
        options = replace(options, atomic_sectors=True)
    if set(options.writes_to) - set(job.writes_to):
        raise WritesElsewhere(*options.writes_to)
    return options
