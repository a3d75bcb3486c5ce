"""Records nothing for an empty question."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "keeps_episodes_in_order"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        if question:
            super().record(question)
