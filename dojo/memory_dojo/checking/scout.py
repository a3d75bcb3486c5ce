"""A second process that judges the properties from the last backwards, to shorten a pass.

Only its passes count. At anything else it just stops, and the worker judges that property itself,
so every failure, hang and exit is still found and told in one way.
"""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from memory_dojo.checking.job import CALL_SECONDS
from memory_properties._listener import Listener
from memory_properties._options import Options
from memory_properties._report import Result
from memory_properties._runner import Run
from memory_properties._sandbox import Sandbox
from memory_properties._subject import MODULE

_SELF_CONTAINED = {*sys.stdlib_module_names, "memory_reference", MODULE}


def can_scout(run: Run, imported: Iterable[str]) -> bool:
    """Not for a store that may use a server, where two runs could meet in the same data."""
    return (
        sys.platform == "linux"
        and len(os.sched_getaffinity(0)) > 1
        and threading.active_count() == 1
        and type(run) is Run
        and replace(run.options, seed=None, profile=None) == Options()
        and all(name.partition(".")[0] in _SELF_CONTAINED for name in imported)
    )


def send_scout(run: Run) -> None:
    """It is stopped with the worker, whose process group it shares."""
    if child := os.fork():
        os.waitpid(child, 0)
        return
    try:
        # A grandchild, so that a solution's own os.wait() cannot mistake it for a child.
        if not os.fork():
            _scout(run)
    finally:
        os._exit(0)


def take_over(run: Run, name: str) -> Result | None:
    """The scout's pass, if it has got this far. If not, it will stop short of this property."""
    path = _news(run, name)
    path.with_suffix(".begun").touch()
    return Result(**json.loads(path.read_bytes())) if path.exists() else None


def _scout(worker: Run) -> None:
    sandbox = Sandbox(worker.sandbox.root / "scout")
    sandbox.build()
    sandbox.move_in()
    sys.addaudithook(lambda event, args: event == "socket.connect" and os._exit(0))
    run = replace(worker, sandbox=sandbox, listener=_Alarm(), shrink_seconds=0, memo={})
    run.assume_pins_hold()
    for law in reversed(run.laws):
        if _news(worker, law.name).with_suffix(".begun").exists():
            return
        if (result := run.judge(law)).verdict != "pass":
            return
        draft = sandbox.root / "draft"
        draft.write_text(json.dumps(result.to_dict()), encoding="ascii")
        draft.replace(_news(worker, law.name))


def _news(run: Run, name: str) -> Path:
    return run.sandbox.root / f"{name}.json"


class _Alarm(Listener):
    """Nobody supervises the scout, so a call that takes too long ends it."""

    def call_started(self, limit: float | None = None) -> None:
        signal.setitimer(signal.ITIMER_REAL, limit or CALL_SECONDS)

    def call_ended(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)
