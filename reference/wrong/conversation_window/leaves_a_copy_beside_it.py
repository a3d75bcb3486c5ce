"""Keeps a backup next to its directory."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "stays_inside_its_directory"


class Conversation(reference.Conversation):
    def add(self, message: Message) -> None:
        super().add(message)
        self._path.parent.with_suffix(".bak").write_bytes(self._path.read_bytes())
