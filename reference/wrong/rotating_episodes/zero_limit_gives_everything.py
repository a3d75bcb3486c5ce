"""Slices with [-limit:], which is the whole list when the limit is 0.

Reported in agno-agi/agno#8942.
"""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "a_limit_gives_the_latest"


class EpisodeLog(reference.EpisodeLog):
    def recent(self, limit: int | None = None) -> list[str]:
        episodes = super().recent(limit)
        return episodes if limit is None else list(self._episodes)[-limit:]
