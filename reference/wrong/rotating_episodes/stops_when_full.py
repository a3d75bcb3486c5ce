"""Once full, drops the new episode instead of the oldest."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "old_episodes_rotate_out"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        if len(self._episodes) != self._episodes.maxlen:
            super().record(question)
