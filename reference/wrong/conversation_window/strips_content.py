"""Trims the white space around each text."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "any_text_survives"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        super().add({**message, "content": message["content"] and message["content"].strip()})
