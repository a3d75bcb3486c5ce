"""Passes over a turn that does not fit, and goes on to older ones that do."""

from copy import deepcopy

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_rest_is_an_unchanged_tail"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        kept = [*self._turns[-1]] if self._turns else []
        for turn in reversed(self._turns[:-1]):
            if sum(map(self._count, self._system + turn + kept)) <= self._budget:
                kept = turn + kept
        return deepcopy(self._system + kept)
