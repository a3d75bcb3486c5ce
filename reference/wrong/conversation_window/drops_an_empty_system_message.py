"""Takes a system message with no text for none."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_system_message_comes_first"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        return [it for it in super().window() if it["role"] != "system" or it["content"]]
