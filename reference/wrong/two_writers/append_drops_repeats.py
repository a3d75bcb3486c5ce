"""Skips a text that equals the last one, so repeats go missing."""

from memory_reference import two_writers as reference

CAUGHT_BY = "items_come_back_in_order"


class SharedMemory(reference.SharedMemory):
    def append(self, text: str) -> None:
        with self._changing() as state:
            if state["items"][-1:] != [text]:
                state["items"].append(text)
