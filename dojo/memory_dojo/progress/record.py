"""One kata's row, and what it is worth."""

from dataclasses import dataclass, replace
from typing import Literal

FULL_XP, HINTED_XP, REVEALED_XP = 100, 70, 30

Help = Literal["hint", "solution"]


@dataclass(frozen=True)
class Record:
    passed: bool = False
    attempts: int = 0
    hinted: bool = False
    revealed: bool = False
    #: In seconds since the epoch.
    first_seen: int = 0
    last_seen: int = 0

    @property
    def worth(self) -> int:
        return REVEALED_XP if self.revealed else HINTED_XP if self.hinted else FULL_XP

    @property
    def xp(self) -> int:
        return self.worth if self.passed else 0

    def attempted(self, passed: bool) -> "Record":
        """A pass is never taken back, so a learner can go on experimenting."""
        return replace(self, passed=self.passed or passed, attempts=self.attempts + 1)

    def helped(self, kind: Help) -> "Record":
        if self.passed:
            return self
        return replace(self, hinted=True) if kind == "hint" else replace(self, revealed=True)

    def seen(self, now: int) -> "Record":
        return replace(self, first_seen=self.first_seen or now, last_seen=now)

    def price(self, kind: Help) -> str | None:
        """What this help would cost, in a sentence. None if it is free."""
        after = self.helped(kind).worth
        if after == self.worth:
            return None
        what = "Hints lower" if kind == "hint" else "Seeing the solution lowers"
        return f"{what} the reward from {self.worth} XP to {after} XP."
