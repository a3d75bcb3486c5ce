"""Falls back on the wall clock when its own reads zero."""

import time
from collections.abc import Callable
from pathlib import Path

from memory_reference import retention_expiry as reference

CAUGHT_BY = "expires_exactly_on_time"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, lambda: clock() or time.time())
