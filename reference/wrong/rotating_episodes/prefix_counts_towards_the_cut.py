"""Cuts the whole episode to 60 characters, which leaves 57 of the question."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "episodes_are_cut_to_60_characters"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        self._episodes.append(f"Q: {question}"[:60])
