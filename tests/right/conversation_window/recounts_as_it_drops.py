"""Drops the oldest turn until the rest fits, and adds up every count again each time."""

import json


class Conversation:
    def __init__(self, directory, budget, count):
        if budget < 0:
            raise ValueError("The budget is negative.")
        self.path, self.budget, self.count = directory / "messages.jsonl", budget, count

    def add(self, message):
        with self.path.open("a", encoding="utf-8") as file:
            print(json.dumps(message), file=file)

    def window(self):
        lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        messages = [json.loads(line) for line in lines]
        system = [it for it in messages if it["role"] == "system"]
        rest = messages[len(system) :]
        while sum(map(self.count, system + rest)) > self.budget:
            later_turns = (at for at, it in enumerate(rest) if at and it["role"] == "user")
            if (start := next(later_turns, None)) is None:
                break
            rest = rest[start:]
        return system + rest
