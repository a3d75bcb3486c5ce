"""Takes the same question twice in a row for a double click."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "keeps_episodes_in_order"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        if self.recent(1) != ["Q: " + question[:60]]:
            super().record(question)
