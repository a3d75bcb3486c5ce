"""Gives only the system message if the latest turn does not fit."""

from copy import deepcopy

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_the_whole_latest_turn"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        window = super().window()
        return window if sum(map(self._count, window)) <= self._budget else deepcopy(self._system)
