"""Takes a capacity of 0 for a missing argument."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "old_episodes_rotate_out"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(capacity or 5)
