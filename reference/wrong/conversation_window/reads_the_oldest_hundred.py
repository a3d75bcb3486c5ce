"""Reads with a limit of 100 and in rising order, so it gets the oldest turns."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_up_with_age"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        turns, self._turns = self._turns, self._turns[:100]
        window = super().window()
        self._turns = turns
        return window
