"""Workers forked from a server that has done the importing, for judging many files in a row.

Importing is most of what a short check costs. Each worker is still a confined process of its own.
"""

import json
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Iterable
from dataclasses import asdict
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from memory_dojo.checking.job import Job
from memory_dojo.checking.process import ENVIRONMENT, WorkerProcess

_LOCK = threading.Lock()  # Starting one process polls all the others.


def start_the_server(modules: Iterable[str]) -> None:
    """Call this before the first `ForkedWorker`. It imports those of `modules` that exist."""
    if sys.platform == "linux":
        from multiprocessing import forkserver

        usual = dict(os.environ)
        # Without the safe path, the server would import from the current folder.
        os.environ.update(ENVIRONMENT, PYTHONSAFEPATH="1")
        forkserver.set_forkserver_preload([__name__, *modules])
        forkserver.ensure_running()
        os.environ.clear()
        os.environ.update(usual)


class ForkedWorker(WorkerProcess):
    def _spawn(self, job: Job) -> Any:
        return _Child(job) if sys.platform == "linux" else super()._spawn(job)


class _Child:
    """As much of `subprocess.Popen` as `WorkerProcess` uses."""

    stdin = None

    def __init__(self, job: Job) -> None:
        context = multiprocessing.get_context("forkserver")
        (out, child_out), (err, child_err) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(job, child_out, child_err))
        with _LOCK, out, err, child_out, child_err:
            self._process.start()
            self.stdout, self.stderr = (
                os.fdopen(os.dup(it.fileno()), "rb", 0) for it in (out, err)
            )
        self.pid = self._process.pid

    @property
    def returncode(self) -> int | None:
        with _LOCK:
            return self._process.exitcode

    def poll(self) -> int | None:
        return self.returncode

    def kill(self) -> None:
        with _LOCK:
            self._process.kill()

    def wait(self) -> None:
        while self.returncode is None:
            time.sleep(0.001)

    def send_signal(self, number: int) -> None:
        assert self.pid is not None
        os.kill(self.pid, number)


def _work(job: Job, out: Connection, err: Connection) -> None:
    from memory_dojo.checking.confinement import serve  # Only the server imports Hypothesis.

    os.setsid()
    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    sys.argv[1:] = [json.dumps(asdict(job))]
    serve(import_module(job.worker).work)
