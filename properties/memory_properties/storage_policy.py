"""Kata 13: a storage policy is complete. Each property is one kind of fault."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memory_properties import UsageError
from memory_properties.authoring import Context, Examination, ExaminedFile, FileSuite, Violation
from memory_properties.policy import (
    DISCLAIMER,
    NO_SHAPE,
    TEMPLATE,
    Judgement,
    Rule,
    UnreadablePolicy,
    judge_file,
)

__all__ = ["check", "tests"]


@dataclass
class Policy(Examination):
    judgement: Judgement

    def keeps(self, rule: Rule) -> None:
        if faults := [fault for fault in self.judgement.faults if fault.rule is rule]:
            lines = [f"line {fault.line}: {fault.message}" for fault in faults]
            raise Violation("\n".join(lines + [TEMPLATE] * (self.judgement.shape == NO_SHAPE)))


class PolicyFile(ExaminedFile):
    def __init__(self, path: Path, entry: str) -> None:
        try:
            self._policy = Policy(judge_file(path))
        except UnreadablePolicy as error:
            raise UsageError(f"Cannot read {path.name}: {error}.") from None

    def first_load(self) -> Mapping[str, Any]:
        return {}

    def examine(self, context: Context) -> Policy:
        return self._policy


suite = FileSuite("storage_policy", PolicyFile, "Policy")
suite.caveat = DISCLAIMER


@suite.law()
def no_part_is_missing(policy: Policy) -> None:
    """The policy has all five labels, all four keys, or all five columns."""
    policy.keeps(Rule.PRESENT)


@suite.law()
def every_part_is_answered(policy: Policy) -> None:
    """Each part has an answer of its own. A blank or a placeholder is none."""
    policy.keeps(Rule.ANSWERED)


@suite.law()
def every_answer_is_specific(policy: Policy) -> None:
    """Answers are long enough to say something, periods have units, and items are decided."""
    policy.keeps(Rule.SPECIFIC)


@suite.law()
def something_is_refused(policy: Policy) -> None:
    """The policy names something that is never stored."""
    policy.keeps(Rule.REFUSES)


check, tests = suite.check_file, suite.tests_of_file
