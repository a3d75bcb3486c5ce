"""Compressed frames read backwards; of a turn that does not fit, only its reply may stay."""

import json
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Conversation:
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        if budget < 0:
            raise ValueError("budget must not be negative")
        self.budget = budget
        self.count = count
        self.system = directory / "system.json"
        self.frames = directory / "frames.bin"
        self.frames.touch()

    def add(self, message: Message) -> None:
        if message["role"] == "system":
            self.system.write_text(json.dumps([message]), encoding="ascii")
            return
        frame = zlib.compress(json.dumps(message, sort_keys=True).encode())
        with self.frames.open("ab") as file:
            file.write(frame + len(frame).to_bytes(8, "big"))

    def window(self) -> list[Message]:
        system: list[Message] = json.loads(self.system.read_bytes()) if self.system.exists() else []
        room = self.budget - sum(map(self.count, system))
        tail: list[Message] = []
        for turn in self.turns_backwards():
            cost = sum(map(self.count, turn))
            if tail and cost > room:
                if turn[0]["role"] == "assistant" and self.count(turn[0]) <= room:
                    tail.append(turn[0])
                break
            room -= cost
            tail += turn
        return system + tail[::-1]

    def turns_backwards(self) -> Iterator[list[Message]]:
        """Give the newest turn first, and in each turn the newest message first."""
        data = self.frames.read_bytes()
        end = len(data)
        turn: list[Message] = []
        while end:
            start = end - 8 - int.from_bytes(data[end - 8 : end], "big")
            turn.append(json.loads(zlib.decompress(data[start : end - 8])))
            end = start
            if turn[-1]["role"] == "user":
                yield turn
                turn = []
