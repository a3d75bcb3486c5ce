"""Collects every answer before storing any, and writes only on withdrawal and on closing."""

import pickle
from collections import ChainMap
from collections.abc import Callable
from pathlib import Path


class ConsentMemory:
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        self.file = directory / "approved.pickle"
        self.prompt = ask
        self.turns: ChainMap[str, str] = ChainMap()
        self.is_preference: dict[str, bool] = {}
        self.approved = pickle.loads(self.file.read_bytes()) if self.file.exists() else {}

    def hear(self, key: str, value: str, kind: str) -> None:
        self.turns[key] = value
        self.is_preference[key] = kind == "preference"

    def end_turn(self) -> None:
        self.turns = self.turns.new_child()

    def end_session(self) -> None:
        heard, self.turns = self.turns, ChainMap()
        offers = [(key, heard[key]) for key in sorted(heard) if self.is_preference[key]]
        self.approved.update([offer for offer in offers if self.prompt(*offer) is True])

    def withdraw(self, key: str) -> None:
        for tier in (*self.turns.maps, self.approved):
            tier.pop(key, None)
        self.flush()

    def working(self) -> dict[str, str]:
        return {**self.turns.maps[0]}

    def session(self) -> dict[str, str]:
        return {**self.turns}

    def durable(self) -> dict[str, str]:
        return {**self.approved}

    def flush(self) -> None:
        self.file.write_bytes(pickle.dumps(self.approved))

    def close(self) -> None:
        self.flush()
