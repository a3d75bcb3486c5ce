"""Lists the newest episode first, as a feed would."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "keeps_episodes_in_order"


class EpisodeLog(reference.EpisodeLog):
    def recent(self, limit: int | None = None) -> list[str]:
        return super().recent(limit)[::-1]
