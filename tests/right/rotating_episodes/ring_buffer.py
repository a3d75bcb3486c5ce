"""A ring of fixed slots, overwritten in turn, on an object with no __dict__."""


class EpisodeLog:
    __slots__ = ("_count", "_ring", "_size")

    def __init__(self, capacity: int = 5) -> None:
        if capacity < 0:
            raise ValueError("negative capacity")
        self._size = capacity
        self._ring: dict[int, bytes] = {}
        self._count = 0

    def record(self, question: str) -> None:
        if self._size:
            self._ring[self._count % self._size] = question[:60].encode("utf-16")
            self._count += 1

    def recent(self, limit: int | None = None) -> list[str]:
        wanted = len(self._ring) if limit is None else min(limit, len(self._ring))
        if wanted < 0:
            raise ValueError("negative limit")
        positions = range(self._count - wanted, self._count)
        return ["Q: " + self._ring[n % self._size].decode("utf-16") for n in positions]
