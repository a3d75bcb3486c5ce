"""A second process that judges the properties from the last backwards, to shorten a check.

Only its passes count. Any other property it hands back for the worker to judge,
so every failure, hang and exit is still found and told in one way.
"""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from memory_dojo.checking.board import Board
from memory_dojo.checking.job import CALL_SECONDS
from memory_properties import Result
from memory_properties.runner import (
    MODULE,
    Contract,
    Law,
    Listener,
    Options,
    Run,
    WritePolicy,
    add_auditor,
)
from memory_properties.supervising import MEMORY_LIMIT, Sandbox

PATIENCE_SECONDS = 2.0  # With a scout that makes no call, and so may have hung or died.
_SELF_CONTAINED = {*sys.stdlib_module_names, "memory_reference", MODULE}


def can_scout(run: Run, imported: Iterable[str]) -> bool:
    """Not for a store that may use a server, where two runs could meet in the same data."""
    return (
        sys.platform == "linux"
        and len(os.sched_getaffinity(0)) > 1
        and threading.active_count() == 1
        and run.executor.laws_stand_alone
        and replace(run.context.options, seed=None, profile=None) == Options()
        and all(name.partition(".")[0] in _SELF_CONTAINED for name in imported)
    )


class Scout:
    """Starts at once. It is stopped with the worker, whose process group it shares.

    Each claims a property by making a folder of that name. The scout leaves its pass there.
    """

    def __init__(self, suite: Contract, run: Run, laws: Sequence[Law]) -> None:
        self._suite, self._worker, self._known = suite, run.context, dict(run.results)
        name = f"scout{run.context.seed}-{len(self._known)}"
        self._sandbox = Sandbox(run.context.sandbox.root / name)
        self._sandbox.build()
        self._board = Board(str(self._sandbox.root), new=True)
        if child := os.fork():
            os.waitpid(child, 0)
            return
        try:
            # A grandchild, so that a solution's own os.wait() cannot mistake it for a child.
            if not os.fork():
                with WritePolicy([self._sandbox.root, self._sandbox.stores]):
                    self._judge_backwards(laws)
        finally:
            os._exit(0)

    def take_over(self, law: Law) -> Result | None:
        """The scout's pass, if it has got this far. If not, it will stop short of this property."""
        if self._claim(law):
            return None
        claim = self._sandbox.root / law.name
        position, since = self._board.position, time.monotonic()
        while not (claim / "pass").exists():
            if position != self._board.position:
                position, since = self._board.position, time.monotonic()
                self._worker.listener.example_started()  # A sign of life for the supervisor.
            if not claim.exists() or time.monotonic() - since > PATIENCE_SECONDS:
                return None
            time.sleep(0.005)
        return Result(**json.loads((claim / "pass").read_bytes()))

    def _claim(self, law: Law) -> bool:
        try:
            (self._sandbox.root / law.name).mkdir()
        except FileExistsError:
            return False
        return True

    def _judge_backwards(self, laws: Sequence[Law]) -> None:
        self._sandbox.move_in()
        if sys.platform == "linux":
            import resource

            # Only the worker may reach the limit, since it is the one whose calls are shown.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
        add_auditor(["socket.connect"], lambda event, args: os._exit(0))
        listener = _Alarm(self._board)
        context = replace(
            self._worker, sandbox=self._sandbox, listener=listener, shrink_seconds=0, memo={}
        )
        run = self._suite.start(context)
        for law in reversed(laws):
            if not self._claim(law):
                return
            claim = self._sandbox.root / law.name
            # Take it that the others hold. If one does not, the worker sends a new scout.
            others = (it.name for it in run.laws if it is not law)
            run.results = {name: Result(name, "pass") for name in others} | self._known
            if (result := run.judge(law)).verdict != "pass":
                claim.rmdir()
                continue
            (claim / "draft").write_text(json.dumps(result.to_dict()), encoding="ascii")
            (claim / "draft").replace(claim / "pass")


class _Alarm(Listener):
    """Nobody supervises the scout, so a call that takes too long ends it.

    So does as long a pause after a call, which only leaves the rest to the worker.
    """

    def __init__(self, board: Board) -> None:
        self._board = board

    def call_started(self, limit: float | None = None) -> None:
        self._board.start_call(limit or CALL_SECONDS)
        signal.setitimer(signal.ITIMER_REAL, limit or CALL_SECONDS)
