"""Kata 16's memories: which of them a search may give, and the `embed` that a store is handed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from memory_properties.authoring import same, show
from memory_properties.vectors import embed, similarity

Tags: TypeAlias = dict[str, str | int | bool]
Hit: TypeAlias = tuple[str, str]

#: Results that are closer than this in similarity may come in any order.
TOLERANCE = 0.001
#: A store may be catching one of these for a reason of its own.
EMBED_ERRORS = [RuntimeError, TimeoutError, KeyError, ValueError, ConnectionError]


@dataclass
class Memory:
    owner: str
    text: str
    tags: Tags

    def matches(self, where: Tags | None) -> bool:
        pairs = (where or {}).items()
        return all(name in self.tags and same(self.tags[name], it) for name, it in pairs)


def right_answer(
    got: object, matches: Mapping[str, str], query: str, limit: int, tolerance: float = TOLERANCE
) -> list[Hit]:
    """Of the answers that are right, the one most like `got`. `matches` has each id's text."""
    scores = {id: similarity(query, text) for id, text in matches.items()}
    left = sorted(scores, key=scores.__getitem__)  # The best is last.
    hits = got if isinstance(got, list) else []
    offered = [str(hit[0]) if isinstance(hit, tuple) and hit else None for hit in hits]
    answer: list[Hit] = []
    for place in range(min(limit, len(matches))):
        id = offered[place] if place < len(offered) else None
        if id not in scores or scores[id] < scores[left[-1]] - tolerance:
            id = left[-1]
        answer.append((id, matches[id]))
        del scores[id]
        while left and left[-1] not in scores:
            left.pop()
    return answer


def how_similar(query: str, got: object, expected: list[Hit]) -> str | None:
    """For a failure: the scores of the first two texts that should have changed places."""
    for hit, (_, wanted) in zip(got if isinstance(got, list) else [], expected, strict=False):
        if isinstance(hit, tuple) and isinstance(text := hit[-1], str) and text != wanted:
            scores = (f"{show(it)} {similarity(query, it):.3f}" for it in (wanted, text))
            return f"similarity to the query: {', '.join(scores)}"
    return None


class Embedder:
    """`embed`, but it counts its calls, and raises `error` while there is one."""

    __name__ = "embed"

    def __init__(self, log: Callable[[str], None]) -> None:
        self.calls = 0
        self.error: type[Exception] | None = None
        self._log = log

    def __call__(self, text: str) -> list[float]:
        self.calls += 1
        if self.error:
            self._log(f"  embed({show(text)}) raises {self.error.__name__}")
            raise self.error("the model is down")
        return embed(text)
