"""Keeps whole messages in the object, but writes just two fields of each."""

import json
from copy import deepcopy

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "survives_reopening"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"role": message["role"], "content": message["content"]}) + "\n")
        self._place(deepcopy(message))
