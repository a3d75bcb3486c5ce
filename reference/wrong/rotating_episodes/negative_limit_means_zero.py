"""Answers a negative limit with an empty list instead of refusing it."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "refuses_negative_numbers"


class EpisodeLog(reference.EpisodeLog):
    def recent(self, limit: int | None = None) -> list[str]:
        return super().recent(None if limit is None else max(limit, 0))
