"""Notes the second of the last reset in place of a count, so two in one second look like one."""

import time

from memory_reference import compaction as reference

CAUGHT_BY = "a_reset_is_never_undone"


class History(reference.History):
    async def reset(self) -> None:
        await super().reset()
        self._era = int(time.time())
