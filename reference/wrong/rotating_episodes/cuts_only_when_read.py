"""Keeps whole questions, and shortens them on the way out."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "holds_no_forgotten_text"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        self._episodes.append("Q: " + question)

    def recent(self, limit: int | None = None) -> list[str]:
        return [episode[:63] for episode in super().recent(limit)]
