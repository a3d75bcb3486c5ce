"""Saves only the fields that a plain chat has, so calls and their ids are lost."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_rest_is_an_unchanged_tail"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        super().add({"role": message["role"], "content": message["content"]})
