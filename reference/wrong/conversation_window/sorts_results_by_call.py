"""Puts a round's results in the order of their ids."""

from itertools import groupby

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "the_rest_is_an_unchanged_tail"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        runs = groupby(super().window(), key=lambda it: it["role"])
        return [
            it for _, run in runs for it in sorted(run, key=lambda m: m.get("tool_call_id", ""))
        ]
