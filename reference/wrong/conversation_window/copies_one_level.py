"""Keeps a copy of the message that still shares the caller's list of calls."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "values_are_copied"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        super().add(message)
        if "tool_calls" in message:
            self._turns[-1][-1] = dict(message)
