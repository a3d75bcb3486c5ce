"""Wants a total that is below the budget."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_every_turn_that_fits"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        self._budget -= 1
        window = super().window()
        self._budget += 1
        return window
