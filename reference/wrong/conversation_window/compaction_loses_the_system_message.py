"""Rewrites its file every 200 turns, from the turns alone."""

import json

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_up_with_age"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        super().add(message)
        if message["role"] == "user" and len(self._turns) % 200 == 0:
            lines = (json.dumps(it) + "\n" for turn in self._turns for it in turn)
            self._path.write_text("".join(lines), encoding="utf-8")
