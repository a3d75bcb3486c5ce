"""Takes any bad line for the torn tail, and cuts off the good events after it."""

import contextlib

from memory_reference import event_log as reference

CAUGHT_BY = "damage_is_not_a_torn_tail"


class EventLog(reference.EventLog):
    def _replay(self) -> None:
        with contextlib.suppress(ValueError):
            super()._replay()
