"""Drops a result that has lost its call, but a round can have several."""

from copy import deepcopy

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "no_result_loses_its_call"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        window = super().window()[len(self._system) :]
        older = [message for turn in self._turns for message in turn][: -len(window) or None]
        added: list[Message] = []
        while (
            older
            and sum(map(self._count, self._system + older[-1:] + added + window)) <= self._budget
        ):
            added.insert(0, older.pop())
        if added and added[0]["role"] == "tool":
            del added[0]
        return deepcopy(self._system + added + window)
