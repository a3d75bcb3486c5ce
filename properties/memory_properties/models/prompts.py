"""The user of kata 5, who answers from a script."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from memory_properties.authoring import show


class PromptFailed(Exception):
    """The question could not be put to the user."""


#: The others are errors that a store may be catching for a reason of its own.
PROMPT_ERRORS = [PromptFailed, TimeoutError, KeyError, EOFError, ValueError, ConnectionError]

Answer: TypeAlias = bool | type[Exception] | None
Tier: TypeAlias = Mapping[str, str]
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
        outcome = f"raises {answer.__name__}" if isinstance(answer, type) else f"answers {answer}"
        self._log(f"  ask({show(key)}, {show(value)}) {outcome}")
        if isinstance(answer, type):
            raise answer("the prompt could not be shown")
        return answer

    @property
    def questions(self) -> list[tuple[str, str]]:
        return [question for question, _ in self._asked]

    @property
    def answered(self) -> list[str]:
        """The keys to which the user has given some answer."""
        return [key for (key, _), answer in self._asked if not isinstance(answer, type)]

    @property
    def failed(self) -> bool:
        return len(self.answered) < len(self._asked)

    def take_yeses(self) -> dict[str, str]:
        """What the user has agreed to. The questions so far are then forgotten."""
        asked, self._asked = self._asked, []
        return dict(question for question, answer in asked if answer is True)

    def mistakes(self, offers: Tier, session: Tier, durable: Tier) -> Iterator[str]:
        """Each of `offers` should have been asked about once, unless it is `durable` already."""
        asked: set[tuple[str, str]] = set()
        for key, value in self.questions:
            if offers.get(key) != value:
                held = session.get(key) == value
                problem = "is a remark" if held else "is not what this session now holds"
                yield f"asked about {show(key)}: {show(value)}, but that {problem}"
            if (key, value) in asked:
                yield f"asked about {show(key)} twice"
            asked.add((key, value))
        for key, value in offers.items() if not self.failed else ():
            if (key, value) not in asked and durable.get(key) != value:
                yield f"never asked about the preference {show(key)}: {show(value)}"
