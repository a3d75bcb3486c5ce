"""Keeps 10 episodes when no capacity is given."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "old_episodes_rotate_out"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 10) -> None:
        super().__init__(capacity)
