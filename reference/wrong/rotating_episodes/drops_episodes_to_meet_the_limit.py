"""Meets a limit by dropping episodes from the front, and for a negative one never stops."""

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "a_negative_limit_loses_nothing"


class EpisodeLog(reference.EpisodeLog):
    def recent(self, limit: int | None = None) -> list[str]:
        dropped = []
        try:
            while limit is not None and len(self._episodes) > limit:
                dropped.append(self._episodes.popleft())
        except IndexError:
            raise ValueError("the limit is negative") from None
        answer = list(self._episodes)
        self._episodes.extendleft(reversed(dropped))
        return answer
