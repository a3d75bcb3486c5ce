"""Turns a negative capacity into a log that silently keeps nothing."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "refuses_negative_numbers"


class EpisodeLog(reference.EpisodeLog):
    def __init__(self, capacity: int = 5) -> None:
        super().__init__(max(capacity, 0))
