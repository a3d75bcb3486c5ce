"""Quietly keeps no more than 100 episodes, whatever the capacity."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "holds_up_with_age"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(min(capacity, 100))
