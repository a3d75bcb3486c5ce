"""Sorts (timestamp, episode) pairs, so episodes of the same second come back alphabetically.

Reported in openai/openai-agents-python#1900.
"""

import time
from collections import deque

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "keeps_episodes_in_order"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(capacity)
        self._times: deque[int] = deque(maxlen=capacity)

    def record(self, question: str) -> None:
        super().record(question)
        self._times.append(int(time.time()))

    def recent(self, limit: int | None = None) -> list[str]:
        episodes = super().recent(limit)
        times = list(self._times)[len(self._times) - len(episodes) :]
        return [episode for _, episode in sorted(zip(times, episodes, strict=True))]
