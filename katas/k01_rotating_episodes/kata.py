"""Kata 1: remember the last few questions, briefly. The task is in README.md."""


class EpisodeLog:
    def __init__(self, capacity: int = 5) -> None:
        self.capacity = capacity
        self.episodes: list[str] = []

    def record(self, question: str) -> None:
        """Remember that `question` was asked."""
        self.episodes.append("Q: " + question)

    def recent(self, limit: int | None = None) -> list[str]:
        """Give the latest episodes, oldest first: at most `limit` of them, if there is a limit."""
        if limit is None:
            limit = self.capacity
        return self.episodes[-limit:]
