"""Right solutions that are built differently."""


class OneLongList:
    def __init__(self) -> None:
        self._rows: list[tuple[str, str]] = []

    def add(self, user: str, note: str) -> None:
        self._rows.append((user, note))

    def of(self, user: str) -> list[str]:
        return [note for owner, note in self._rows if owner == user]
