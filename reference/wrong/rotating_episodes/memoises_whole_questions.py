"""Shortens questions through an `lru_cache`, whose keys are the whole questions."""

from functools import lru_cache

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "holds_no_forgotten_text"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(capacity)
        self._shorten = lru_cache(maxsize=8)(lambda question: question[:60])

    def record(self, question: str) -> None:
        super().record(self._shorten(question))
