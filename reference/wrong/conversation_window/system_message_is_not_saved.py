"""Keeps the system message in the object alone."""

from copy import deepcopy

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "survives_reopening"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        if message["role"] == "system":
            self._place(deepcopy(message))
        else:
            super().add(message)
