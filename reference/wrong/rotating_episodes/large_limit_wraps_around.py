"""Starts its slice at length - limit, which counts from the end once it is negative."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "a_limit_gives_the_latest"


class EpisodeLog(reference.EpisodeLog):
    def recent(self, limit: int | None = None) -> list[str]:
        episodes = super().recent(limit)
        return episodes if limit is None else episodes[len(episodes) - limit :]
