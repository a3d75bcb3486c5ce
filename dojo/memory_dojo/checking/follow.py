"""Following a worker to its end. One that exits or hangs is described as it was found."""

import re
import signal
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass

from memory_dojo.checking.board import Board
from memory_dojo.checking.job import Job
from memory_dojo.checking.process import Message, WorkerProcess
from memory_properties.supervising import TOO_MUCH_MEMORY, describe_line

SILENCE_SECONDS = 120.0  # Between calls, where only the checker's own code runs.
WEIGHING_SECONDS = 0.09

Start = Callable[[Job], WorkerProcess]


@dataclass(frozen=True)
class CutShort:
    #: Such as "did not return within 5 seconds".
    what: str
    #: The same, under the solution's line if it was running.
    problem: str
    #: Whether one of our limits stopped it.
    stopped: bool
    in_a_call: bool
    stack: str
    transcript: list[str]
    examples: int

    @property
    def while_importing(self) -> bool:
        return "<frozen importlib._bootstrap>" in self.stack


def follow(job: Job, start: Start = WorkerProcess) -> Generator[Message, None, None]:
    """The worker's messages, with a "tick" at least ten times a second. Closing this stops it.

    If it exits, hangs or uses too much memory first, the last message is "cut short".
    """
    with closing(Board(job.sandbox, new=True)) as board, start(job) as worker:
        position, since = board.position, time.monotonic()
        weighed = since
        while True:
            for kind, content in (messages := worker.messages()):
                if kind == "exit":
                    yield _cut_short(_describe_exit(content), job, worker, board, stopped=False)
                    return
                yield kind, content
            # In this order, so that a call that starts meanwhile is not blamed for the wait.
            limit, now = board.call_limit or SILENCE_SECONDS, time.monotonic()
            if messages or position != board.position:
                position, since = board.position, now
            elif now - since > limit:
                what = f"did not return within {limit:g} seconds"
                yield _cut_short(what, job, worker, board, stopped=True)
                return
            if now - weighed > WEIGHING_SECONDS:
                weighed = now
                if worker.leash.uses_too_much_memory():
                    yield _cut_short(TOO_MUCH_MEMORY, job, worker, board, stopped=True)
                    return
            yield "tick", None


def _cut_short(
    what: str, job: Job, worker: WorkerProcess, board: Board, *, stopped: bool
) -> Message:
    # Read first: the worker may go on while it is asked for its stack.
    in_a_call, transcript, examples = bool(board.call_limit), board.transcript, board.examples
    stack = worker.stack()
    lines = re.findall(rf'File "{re.escape(job.solution)}", line (\d+)', stack)
    problem = "\n".join([*(describe_line(job.solution, int(line)) for line in lines[:1]), what])
    return "cut short", CutShort(what, problem, stopped, in_a_call, stack, transcript, examples)


def _describe_exit(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"ended the process, with exit status {status}"
