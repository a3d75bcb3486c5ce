"""Moves the cut so as not to part a letter from its accent."""

from itertools import takewhile
from unicodedata import combining

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "episodes_are_cut_to_60_characters"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        accents = "".join(takewhile(combining, question[60:]))
        self._episodes.append("Q: " + question[:60] + accents)
