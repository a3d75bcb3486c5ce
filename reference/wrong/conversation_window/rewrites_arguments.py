"""Parses each call's arguments, and writes them out in its own way."""

import json
from copy import deepcopy

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_rest_is_an_unchanged_tail"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        message = deepcopy(message)
        for call in message.get("tool_calls", ()):
            call["function"]["arguments"] = json.dumps(json.loads(call["function"]["arguments"]))
        super().add(message)
