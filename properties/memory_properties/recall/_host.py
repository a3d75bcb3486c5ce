"""The checker's side of a session: start it, serve its requests, and end it on time."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any, Self

from memory_properties._isolation.leash import Leash

Handlers = Mapping[str, Callable[..., object]]
#: How a session ended, and the particulars: "returned", "raised", "escaped", "died", "late",
#: "large" or "stopped".
Ending = list[Any]


class Stop(Exception):
    """Raised by a handler to end the session there and then."""


class Host:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._leash: Leash | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._shut_down()

    def session(self, job: Mapping[str, object], handlers: Handlers, seconds: float) -> Ending:
        if self._process is None or self._process.poll() is not None:
            self._shut_down()
            self._process = _start()
        process = self._process
        ending: Future[Ending] = Future()

        def serve(job: Mapping[str, object]) -> None:
            try:
                ending.set_result(self._serve(process, job, handlers))
            except Exception as error:
                ending.set_exception(error)

        with TemporaryDirectory(prefix="session-", ignore_cleanup_errors=True) as folder:
            # In a thread, so that the limit also holds while a model is slow to reply.
            task = {**job, "folder": os.path.realpath(folder), "sys.path": sys.path}
            threading.Thread(target=serve, args=[task], daemon=True).start()
            try:
                cause = self._limit_reached(ending, time.monotonic() + seconds)
                if cause is None:
                    return ending.result()
            except Stop:
                cause = "stopped"
            self._shut_down()
            return [cause]

    def _limit_reached(self, ending: Future[Ending], deadline: float) -> str | None:
        """Wait for the session to end, or to reach a limit."""
        while not wait([ending], timeout=0.1).done:
            if time.monotonic() > deadline:
                return "late"
            if (leash := self._leash) and leash.uses_too_much_memory():
                return "large"
        return None

    def _serve(
        self, process: "subprocess.Popen[bytes]", job: Mapping[str, object], handlers: Handlers
    ) -> Ending:
        def send(line: str) -> None:
            assert process.stdin is not None
            with suppress(OSError):  # If the session has died, the next read says so.
                process.stdin.write(line.encode() + b"\n")
                process.stdin.flush()

        assert process.stdout is not None
        ending: Ending = []
        send("go")
        for line in process.stdout:
            try:
                kind, *content = json.loads(line)
            except ValueError:
                continue  # Cut short by the session's death.
            if kind == "started":
                self._leash = Leash(content[0])
                send(json.dumps(job))
            elif kind == "ended":
                self._release()
                return ending or ["died", *content]
            elif kind in ("returned", "raised", "escaped"):
                ending = [kind, *content]
            elif kind == "printed":
                handlers[kind](*content)
            else:
                send(json.dumps(handlers[kind](*content)))
        status = process.wait()
        return ending or ["died", status]

    def _shut_down(self) -> None:
        self._release()
        if self._process is not None:
            with suppress(OSError), self._process:
                self._process.kill()
        self._process = None

    def _release(self) -> None:
        leash, self._leash = self._leash, None
        if leash is not None:
            leash.kill()


def _start() -> "subprocess.Popen[bytes]":
    # The key stays with the checker: the model is reached through `llm.chat`, which is counted.
    environment = {name: it for name, it in os.environ.items() if not name.startswith("OPENAI_")}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "memory_properties.recall._session"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
    )
