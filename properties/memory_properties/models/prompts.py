"""The user of kata 5, who answers from a script."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from memory_properties.authoring import show


class PromptFailed(Exception):
    """The question could not be put to the user."""


Answer: TypeAlias = bool | type[PromptFailed] | None
Question: TypeAlias = tuple[tuple[str, str], Answer]


class Prompt:
    """The `ask` callback. It gives `answers` in turn, and notes what it was asked."""

    __name__ = "ask"

    def __init__(self, log: Callable[[str], None]) -> None:
        self.answers: Sequence[Answer] = [True]
        self._log = log
        self._asked: list[Question] = []

    def __call__(self, key: str, value: str) -> bool | None:
        answer = self.answers[len(self._asked) % len(self.answers)]
        self._asked.append(((key, value), answer))
        outcome = "raises PromptFailed" if isinstance(answer, type) else f"answers {answer}"
        self._log(f"  ask({show(key)}, {show(value)}) {outcome}")
        if isinstance(answer, type):
            raise answer("the prompt could not be shown")
        return answer

    @property
    def failed(self) -> bool:
        return any(answer is PromptFailed for _, answer in self._asked)

    def take(self) -> list[Question]:
        """The questions since the last `take`, each with its answer."""
        asked, self._asked = self._asked, []
        return asked
