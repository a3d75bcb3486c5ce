"""Timing several things in turns, so that a busy moment on the machine falls on all alike."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat
from random import Random
from typing import Any

CALLS_A_TURN = 10


@dataclass(frozen=True)
class Task:
    """`call` is timed on each of `arguments`. Producing an argument is not timed."""

    call: Callable[[Any], object]
    arguments: Iterator[Any] = field(default_factory=lambda: repeat(None))


def interleave(
    tasks: Mapping[str, Task],
    *,
    rounds: int,
    calls_a_turn: int = CALLS_A_TURN,
    seconds: float = math.inf,
) -> dict[str, list[float]]:
    """The seconds that each call took. No round starts once `seconds` have passed."""
    samples: dict[str, list[float]] = {name: [] for name in tasks}
    order, random = list(tasks), Random(0)
    deadline = time.monotonic() + seconds
    for _ in range(rounds):
        random.shuffle(order)
        for name in order:
            call, arguments = tasks[name].call, tasks[name].arguments
            # Not timed: a turn's first sync also pays for what the last task left unsynced.
            call(next(arguments))
            for argument in islice(arguments, calls_a_turn):
                start = time.perf_counter()
                call(argument)
                samples[name].append(time.perf_counter() - start)
        if time.monotonic() > deadline:
            break
    return samples


def percentile(samples: Sequence[float], percent: int) -> float:
    """The smallest sample that is at least as large as `percent` in a hundred of them."""
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


def duration(seconds: float) -> str:
    """To three digits, as in 182 µs, 1.25 ms or 3.10 s."""
    for unit, scale in (("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:#.3g}".rstrip(".") + f" {unit}"
    return f"{seconds:.2f} s"
