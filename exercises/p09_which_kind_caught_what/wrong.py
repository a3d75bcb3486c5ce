"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

import json

from .kata import History


class NeverDrops(History):
    """Keeps every text, whatever the capacity.

    It grows too large.
    """

    def record(self, text: str) -> None:
        self._keep([*self._texts, text])


class IgnoresWhenFull(History):
    """Drops the new text when the history is full, and not the oldest.

    Sometimes a record achieves nothing.
    """

    def record(self, text: str) -> None:
        self._keep([*self._texts, text][: self._capacity])


class ForgetsOneCopy(History):
    """Forgets only the first copy of a text.

    Sometimes a forget does not finish its job.
    """

    def forget(self, text: str) -> None:
        if text in self._texts:
            self._texts.remove(text)
        self._keep(self._texts)


class ForgetsEverything(History):
    """Clears the whole history to forget one text.

    Each call achieves what it should, and one of them does more.
    """

    def forget(self, text: str) -> None:
        self._keep([])


class SavesBackwards(History):
    """Writes the texts to its file in reverse order.

    It is right for as long as one instance lives.
    """

    def _keep(self, texts: list[str]) -> None:
        super()._keep(texts[::-1])
        self._texts = texts


class OverwritesInPlace(History):
    """Writes straight over its file.

    It is right unless there is a crash.
    """

    def _keep(self, texts: list[str]) -> None:
        self._texts = texts
        self._path.write_text(json.dumps(texts), encoding="utf-8")


class MergesRepeats(History):
    """Moves a repeated text to the end, and does not add it again.

    Every state that it reaches is valid, and every call seems to work. Only a model knows better.
    """

    def record(self, text: str) -> None:
        self.forget(text)
        super().record(text)


class KeepsOneTooFew(History):
    """Keeps one text fewer than its capacity.

    It never holds too much. Do you know exactly what it should hold?
    """

    def record(self, text: str) -> None:
        self._keep([*self._texts, text][-max(self._capacity - 1, 1) :])
