"""Caches the answer for each limit and gives every caller that same list."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "values_are_copied"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(capacity)
        self._slices: dict[int, list[str]] = {}

    def record(self, question: str) -> None:
        super().record(question)
        self._slices.clear()

    def recent(self, limit: int | None = None) -> list[str]:
        episodes = super().recent(limit)
        return episodes if limit is None else self._slices.setdefault(limit, episodes)
