"""Keeps every episode, and shows only the last few."""

from collections import deque

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "holds_no_forgotten_text"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(capacity)
        self._capacity = capacity
        self._episodes = deque()

    def recent(self, limit: int | None = None) -> list[str]:
        return super().recent(self._capacity if limit is None else min(limit, self._capacity))
