"""Takes a message that equals the one before for a retry."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_rest_is_an_unchanged_tail"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        if not self._turns or self._turns[-1][-1] != message:
            super().add(message)
