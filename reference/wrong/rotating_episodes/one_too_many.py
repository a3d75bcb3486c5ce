"""Keeps one episode more than its capacity."""

from collections import deque

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "old_episodes_rotate_out"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(capacity)
        self._episodes = deque(maxlen=capacity + 1)
