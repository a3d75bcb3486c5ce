"""Right solutions that are built differently."""

from .kata import History


class TrimsBeforeAdding(History):
    def record(self, text: str) -> None:
        is_full = len(self._texts) == self._capacity
        self._keep([*self._texts[is_full:], text])
