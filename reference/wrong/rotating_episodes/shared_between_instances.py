"""Keeps its queues on the class, so logs of the same capacity are one log."""

from collections import deque
from typing import ClassVar

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "instances_share_nothing"


class EpisodeLog(reference.EpisodeLog):
    _queues: ClassVar[dict[int, deque[str]]] = {}

    def __init__(self, capacity: int = 5) -> None:
        super().__init__(capacity)
        self._episodes = self._queues.setdefault(capacity, self._episodes)
