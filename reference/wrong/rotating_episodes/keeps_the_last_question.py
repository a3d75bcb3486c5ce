"""Keeps the latest question whole, as bytes, for debugging."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "holds_no_forgotten_text"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        super().record(question)
        self._debug = {"last_request": question.encode()}
