"""A session's end of the pipes to the checker: one list of JSON a line."""

import json
import os
import threading
from typing import Any


class Line:
    def __init__(self) -> None:
        self._lock = threading.RLock()  # A solution may call from several threads.

    def take_over_standard_streams(self) -> None:
        """From here on, nothing that the solution reads or prints can be taken for a message."""
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)

    def tell(self, *message: object) -> None:
        with self._lock:
            self._outgoing.write(json.dumps(message).encode() + b"\n")
            self._outgoing.flush()

    def ask(self, *message: object) -> Any:
        with self._lock:
            self.tell(*message)
            return json.loads(self._incoming.readline())


checker = Line()
