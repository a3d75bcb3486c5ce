"""Folds line breaks and runs of spaces, so the episode is not the first 60 characters."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "episodes_are_cut_to_60_characters"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        super().record(" ".join(question.split()))
