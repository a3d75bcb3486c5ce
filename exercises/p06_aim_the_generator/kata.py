"""Exercise p6: a right solution. Break it on purpose, and see whether `pytest` notices."""


class Notes:
    def __init__(self) -> None:
        self._notes: dict[str, list[str]] = {}

    def add(self, user: str, note: str) -> None:
        self._notes.setdefault(user, []).append(note)

    def of(self, user: str) -> list[str]:
        return list(self._notes.get(user, []))
