"""Puts the system message in front, also while it is still among the others."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_rest_is_an_unchanged_tail"


class Conversation(reference.Conversation):
    def _place(self, message: Message) -> None:
        super()._place(message)
        if message["role"] == "system":
            self._turns.append([message])
