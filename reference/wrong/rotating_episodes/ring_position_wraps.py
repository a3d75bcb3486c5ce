"""Counts its records in one byte, which puts the ring out of step after 256 of them."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "holds_up_with_age"


class EpisodeLog(reference.EpisodeLog):
    _count = 0

    def record(self, question: str) -> None:
        super().record(question)
        self._count = (self._count + 1) % 256

    def recent(self, limit: int | None = None) -> list[str]:
        episodes = super().recent(limit)
        return episodes[max(len(episodes) - self._count, 0) :]
