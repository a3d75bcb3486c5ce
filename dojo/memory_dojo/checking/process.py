"""A running worker, seen from outside: its messages, its output and its end."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from queue import Empty, SimpleQueue
from typing import Any, Self

from memory_dojo.checking.job import Job
from memory_properties.supervising import Leash

OUTPUT_KEPT = 16_384
# A fixed hash seed, so that a solution that iterates over a set repeats its failure.
# Nor should other packages' Hypothesis plugins have a say, or take time to find.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "HYPOTHESIS_NO_PLUGINS": "1"}
Message = tuple[str, Any]


class WorkerProcess:
    def __init__(self, job: Job) -> None:
        self.output = b""
        self._batches: SimpleQueue[list[Message]] = SimpleQueue()
        self._process = self._spawn(job)
        self.leash = Leash(self._process.pid)
        for reader in (self._read_messages, self._read_output):
            threading.Thread(target=reader, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.leash.kill()
        self._process.kill()  # It may not have made its session yet.
        self._process.wait()
        if self._process.stdin is not None:
            self._process.stdin.close()

    def assign(self, job: Job) -> None:
        """Give its job to a worker that was started without a solution, and so waits for one."""
        assert self._process.stdin is not None
        with self._process.stdin as pipe:
            pipe.write(json.dumps(asdict(job)).encode())

    def messages(self) -> list[Message]:
        """What has arrived, after a short wait if nothing has. "exit" comes last."""
        exited = self._process.poll() is not None
        try:
            return self._batches.get(timeout=0.1)
        except Empty:
            return [("exit", self._process.returncode)] if exited else []

    def stack(self) -> str:
        """Where the worker is now or where it died, as its fault handler wrote it."""
        if sys.platform != "win32" and self._process.poll() is None:
            self._process.send_signal(signal.SIGUSR1)
            time.sleep(0.2)
        return self.output.decode(errors="replace")

    def _spawn(self, job: Job) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [sys.executable, "-P", "-m", job.worker, json.dumps(asdict(job))],
            stdin=subprocess.DEVNULL if job.solution else subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            env={**os.environ, **ENVIRONMENT},
            start_new_session=True,  # So that whatever it starts can be stopped with it.
        )

    def _read_messages(self) -> None:
        assert self._process.stdout is not None
        unfinished = b""
        with self._process.stdout as pipe:
            while data := pipe.read(2**16):
                *lines, unfinished = (unfinished + data).split(b"\n")
                with suppress(ValueError):  # Garbled only by a solution's forked child.
                    self._batches.put(json.loads(b"[" + b",".join(lines) + b"]"))

    def _read_output(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as pipe:
            while data := pipe.read(2**16):
                self.output = (self.output + data)[-OUTPUT_KEPT:]
