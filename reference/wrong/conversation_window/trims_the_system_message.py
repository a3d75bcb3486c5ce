"""Takes the system message for a turn like any other, and so drops it first."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_system_message_comes_first"


class Conversation(reference.Conversation):
    def _place(self, message: Message) -> None:
        if message["role"] == "system":
            self._turns.append([message])
        else:
            super()._place(message)
