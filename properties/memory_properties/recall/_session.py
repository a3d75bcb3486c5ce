"""The program that runs sessions, each in a process and a folder that end with it.

Starting Python for every session would be slow, so where it can, this program forks. It never
loads a solution or reads a task itself, which leaves each child nothing to inherit.
"""

import io
import os
import signal
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from memory_properties._base.frames import describe_error
from memory_properties._base.ownership import solution_files
from memory_properties._isolation.guard import WritePolicy
from memory_properties._isolation.landlock import confine_writes, leave_no_core_dump
from memory_properties.recall import harness
from memory_properties.recall._line import checker

OUTPUT_KEPT = 20_000


class _Printed(io.BytesIO):
    def write(self, data: Any) -> int:
        checker.tell("printed", bytes(data[-OUTPUT_KEPT:]).decode(errors="replace"))
        return len(data)

    def fileno(self) -> int:
        return 2


def main() -> None:
    sys.dont_write_bytecode = True
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends this without a traceback.
    # Unbuffered, so that what follows "go" is left for the child. Any other line is a reply that
    # the last child did not live to read.
    for line in io.FileIO(0, closefd=False):
        if line != b"go\n":
            continue
        if sys.platform == "win32":
            _session()
        elif (child := os.fork()) == 0:
            os.setsid()
            _session()
        else:
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child, signal.SIGKILL)  # Whatever it started could carry state, too.
            os.write(1, b'\n["ended", %d]\n' % status)


def _session() -> NoReturn:
    try:
        checker.take_over_standard_streams()
        job = checker.ask("started", os.getpid())
        _move_into(job["folder"])
        with WritePolicy([job["folder"]]) as policy:
            try:
                ending = ["returned", run_job(job)]
            except BaseException as error:
                frames = traceback.walk_tb(error.__traceback__)
                lines = [line for frame, line in frames if frame.f_code.co_filename == job["path"]]
                from_model = isinstance(error, harness.LLMError)
                ending = ["raised", describe_error(error), lines[-1:], from_model]
            checker.tell(*(["escaped", policy.refused[0]] if policy.refused else ending))
    finally:
        os._exit(0)  # Without waiting for the solution's threads.


def _move_into(folder: str) -> None:
    os.chdir(folder)
    os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], folder))
    tempfile.tempdir = folder
    sys.stdout = sys.stderr = io.TextIOWrapper(
        _Printed(), encoding="utf-8", errors="backslashreplace", write_through=True
    )
    sys.breakpointhook = lambda *args, **kwargs: print("breakpoint() stops only under `kata debug`")
    leave_no_core_dump()
    confine_writes([folder], shared_memory=False)


def run_job(job: dict[str, Any]) -> object:
    """Load the solution and run its task. With no task, give its OPTIONS, or None without `run`."""
    path = Path(job["path"])
    solution_files.add(str(path))
    sys.path += [it for it in (str(path.parent), *job.get("sys.path", ())) if it not in sys.path]
    sys.modules["harness"] = harness
    harness.tools._files = job.get("files")
    module = sys.modules["kata_solution"] = ModuleType("kata_solution")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    if "task" not in job:
        return getattr(module, "OPTIONS", {}) if callable(getattr(module, "run", None)) else None
    task = harness.Task(*job["task"])
    answer = module.run(task)
    if task.session == 1:
        return None
    if not isinstance(answer, str):
        raise TypeError(f"run must return a str in session 2, not {type(answer).__name__}")
    return answer[-harness.LONGEST_ENTRY :]


if __name__ == "__main__":
    main()
