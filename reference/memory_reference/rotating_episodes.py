"""Kata 1: shorten each question on the way in, and let a bounded queue do the forgetting."""

from collections import deque


class EpisodeLog:
    def __init__(self, capacity: int = 5) -> None:
        if capacity < 0:
            raise ValueError(f"capacity must not be negative, got {capacity}")
        # A full deque drops its oldest item. A list that is only sliced when read would give the
        # same answers and still hold everything. Position gives the order: timestamps can tie.
        self._episodes: deque[str] = deque(maxlen=capacity)

    def record(self, question: str) -> None:
        # Cut now, not when reading: what was never kept cannot leak.
        self._episodes.append("Q: " + question[:60])

    def recent(self, limit: int | None = None) -> list[str]:
        episodes = list(self._episodes)  # A copy, so the caller cannot edit our history.
        if limit is None:  # `not limit` would also be true for 0.
            return episodes
        if limit < 0:
            raise ValueError(f"limit must not be negative, got {limit}")
        # Not episodes[-limit:], because -0 is 0 and that slice is the whole list.
        return episodes[max(len(episodes) - limit, 0) :]
