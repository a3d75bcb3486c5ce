"""Quietly keeps no more than 100 episodes, whatever the capacity."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "old_episodes_rotate_out"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(min(capacity, 100))
