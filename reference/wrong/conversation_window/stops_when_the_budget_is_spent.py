"""Stops once there is no room left, though the next turn may count zero."""

from copy import deepcopy

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_every_turn_that_fits"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        room = self._budget - sum(map(self._count, self._system))
        kept: list[Message] = []
        for turn in reversed(self._turns):
            cost = sum(map(self._count, turn))
            if kept and (room <= 0 or cost > room):
                break
            kept, room = turn + kept, room - cost
        return deepcopy(self._system + kept)
