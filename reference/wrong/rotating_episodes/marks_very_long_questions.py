"""Ends the episode with dots when the question was a long paste."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "episodes_are_cut_to_60_characters"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        super().record(question[:57] + "..." if len(question) > 1000 else question)
