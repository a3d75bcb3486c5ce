"""Counts the limit from the wrong end."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "a_limit_gives_the_latest"


class EpisodeLog(reference.EpisodeLog):
    def recent(self, limit: int | None = None) -> list[str]:
        return super().recent()[: len(super().recent(limit))]
