"""Keeps whole turns, but never more than 1,000 messages, whatever the budget."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_up_with_age"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        super().add(message)
        if len(self._turns) > 1 and sum(map(len, self._turns)) > 1000:
            del self._turns[0]
