"""Takes the system message's count off the budget at every call."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "looking_changes_nothing"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        window = super().window()
        self._budget -= sum(map(self._count, self._system))
        return window
