"""Caches the full answer and gives every caller that same list."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "values_are_copied"


class EpisodeLog(reference.EpisodeLog):
    _cache: list[str] | None = None

    def record(self, question: str) -> None:
        super().record(question)
        self._cache = None

    def recent(self, limit: int | None = None) -> list[str]:
        if limit is not None:
            return super().recent(limit)
        if self._cache is None:
            self._cache = super().recent()
        return self._cache
