"""Keeps what it last showed, so an episode outlives its rotation until the next read."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "holds_no_forgotten_text"


class EpisodeLog(reference.EpisodeLog):
    def recent(self, limit: int | None = None) -> list[str]:
        self._last_shown = super().recent(limit)
        return list(self._last_shown)
