"""Ends a turn only at a reply, so questions without one stick together."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_every_turn_that_fits"


class Conversation(reference.Conversation):
    def _place(self, message: Message) -> None:
        is_open = self._turns and self._turns[-1][-1]["role"] != "assistant"
        if message["role"] == "user" and is_open:
            self._turns[-1].append(message)
        else:
            super()._place(message)
