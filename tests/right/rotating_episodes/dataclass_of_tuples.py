"""A dataclass that holds an immutable tuple, newest first, and has an error class of its own."""

from dataclasses import dataclass, field


class NegativeCount(ValueError):
    pass


@dataclass
class EpisodeLog:
    capacity: int = 5
    newest_first: tuple[str, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        if self.capacity < 0:
            raise NegativeCount(self.capacity)

    def record(self, question: str) -> None:
        self.newest_first = (f"Q: {question:.60}", *self.newest_first)[: self.capacity]

    def recent(self, limit: int | None = None) -> list[str]:
        if limit is not None and limit < 0:
            raise NegativeCount(limit)
        return list(reversed(self.newest_first[:limit]))
