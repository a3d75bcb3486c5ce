"""Keeps 60 bytes of UTF-8, which is fewer than 60 characters outside ASCII."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "episodes_are_cut_to_60_characters"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        super().record(question.encode()[:60].decode(errors="ignore"))
