"""Leaves out a system message that is over budget by itself."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_system_message_comes_first"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        window = super().window()
        return window[1:] if sum(map(self._count, self._system)) > self._budget else window
