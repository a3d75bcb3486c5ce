"""States shaped like an agent's, and how they change from one save to the next."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle
from random import Random
from typing import Any

from memory_dojo.bench.timing import CALLS_A_TURN

State = dict[str, Any]

SIZES = {"1 KB": 1_000, "64 KB": 64_000, "1 MB": 1_000_000, "10 MB": 10_000_000}
ONE_FIELD, MESSAGE_ADDED, EVERYTHING = "one field", "a message added", "everything"
_VOCABULARY = (
    "the a to of and in is that for it with as file search result plan because user asked should "
    'next summary order refund invoice address weather tomorrow café → "quoted" done.\n'
)
_WORDS = _VOCABULARY.split(" ")
_LONGEST_MESSAGE = 130  # In words.
_STATUSES = ("planning", "calling a tool", "waiting for the user")


@dataclass(frozen=True)
class Workload:
    size: str
    changed: str

    def __str__(self) -> str:
        return f"{self.size}, {self.changed}{'' if self.changed == MESSAGE_ADDED else ' changed'}"

    def versions(self) -> list[State]:
        """The states to go round. With two, a store with two slots would rewrite equal bytes."""
        if self.changed == EVERYTHING:
            return [agent_state(SIZES[self.size], seed) for seed in range(3)]
        state = agent_state(SIZES[self.size])
        if self.changed == ONE_FIELD:
            return [{**state, "status": status} for status in _STATUSES]
        # One for each save of a turn, so that the save which starts over is the untimed one.
        random, steps = Random(1), range(CALLS_A_TURN + 1)
        added = [_message(random, step, longest=_LONGEST_MESSAGE) for step in steps]
        return [{**state, "step": it, "messages": state["messages"] + added[:it]} for it in steps]

    def states(self) -> Iterator[State]:
        return cycle(self.versions())


WORKLOADS = [
    *(Workload(size, ONE_FIELD) for size in ("1 KB", "64 KB", "1 MB")),
    *(Workload(size, EVERYTHING) for size in ("1 KB", "64 KB", "1 MB")),
    *(Workload(size, MESSAGE_ADDED) for size in ("64 KB", "1 MB")),  # 1 KB would soon be 3.
]


def agent_state(size: int, seed: int = 0) -> State:
    """A conversation with tool calls, which takes `size` bytes as compact JSON."""
    random = Random(seed)
    messages: list[State] = []
    state = {
        "thread": f"{random.getrandbits(64):016x}",
        "status": _STATUSES[seed % len(_STATUSES)],
        "step": seed,
        "preferences": {"temperature": round(random.random(), 2), "concise": bool(seed % 2)},
        "messages": messages,
        "summary": "",
    }
    room = size - len(compact(state))
    for number in count():
        message = _message(random, number, longest=min(_LONGEST_MESSAGE, size // 40))
        if (needed := len(compact(message)) + 1) > room:
            break
        messages.append(message)
        room -= needed
    state["summary"] = random.randbytes(room).hex()[: size - len(compact(state))]
    return state


def compact(state: State) -> bytes:
    return json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode()


def _message(random: Random, number: int, longest: int) -> State:
    role = ("user", "assistant", "tool", "assistant")[number % 4]
    call = {"name": "search", "args": {"query": _text(random, 4), "limit": random.randrange(20)}}
    return {
        "id": f"{random.getrandbits(96):024x}",
        "role": role,
        "content": _text(random, random.randint(10, longest)),
        "time": round(1.7e9 + 1e7 * random.random(), 3),
        "tool_calls": [call] if number % 4 == 1 else None,
    }


def _text(random: Random, words: int) -> str:
    return " ".join(random.choices(_WORDS, k=words))
