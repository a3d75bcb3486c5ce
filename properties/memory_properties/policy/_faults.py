"""What the judge hands back."""

from dataclasses import dataclass
from enum import StrEnum


class Rule(StrEnum):
    """The kinds of fault, which are the same in every shape. They are kata 13's properties."""

    PRESENT = "no_part_is_missing"
    ANSWERED = "every_part_is_answered"
    SPECIFIC = "every_answer_is_specific"
    REFUSES = "something_is_refused"


@dataclass(frozen=True)
class Fault:
    """One thing to fix. A fault of the whole file, such as a missing label, is on line 1."""

    line: int
    rule: Rule
    message: str


@dataclass(frozen=True)
class Judgement:
    """The shape that the policy was read as, and its faults in the order of their lines."""

    shape: str
    faults: tuple[Fault, ...]

    @property
    def accepted(self) -> bool:
        return not self.faults


class UnreadablePolicy(ValueError):
    """The file could not be read, so nothing is known about the policy in it."""
