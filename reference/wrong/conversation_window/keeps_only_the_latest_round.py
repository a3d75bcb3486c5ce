"""Cuts a latest turn that is over budget down to its last round or reply."""

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_the_whole_latest_turn"


class Conversation(reference.Conversation):
    def window(self) -> list[Message]:
        window = super().window()
        if not self._turns or sum(map(self._count, window)) <= self._budget:
            return window
        start = max(at for at, it in enumerate(window) if it["role"] != "tool")
        return window[: len(self._system)] + window[start:]
