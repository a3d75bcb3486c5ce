"""What a learner's tests caught, what they missed, and what they wrongly blamed."""

from dataclasses import dataclass, field
from typing import Any

from memory_dojo.catching.suspects import Suspect
from memory_dojo.catching.trial import TestRun
from memory_properties.supervising import FORMAT, Verdict


@dataclass
class Findings:
    kata: str
    seed: int
    #: Why the tests could not be run, if they could not.
    error: str | None = None
    #: Each test, as it ran on the reference.
    tests: list[TestRun] = field(default_factory=list)
    #: The tests that do not count, each with the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    #: The right solutions that a test failed on, each with those runs.
    false_alarms: dict[Suspect, list[TestRun]] = field(default_factory=dict)
    #: The wrong solutions that a test failed on, each with the names of those tests.
    caught: dict[Suspect, list[str]] = field(default_factory=dict)
    survived: list[Suspect] = field(default_factory=list)
    #: Those that this machine cannot judge. They are not held against the tests.
    not_judged: list[Suspect] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        if self.error is not None:
            return "error"
        return "fail" if self.false_alarms or self.survived else "pass"

    def to_dict(self) -> dict[str, Any]:
        """The object that `kata catch --json` prints."""
        lists = ("caught", "survived", "false_alarms", "not_judged")
        return {
            "format": FORMAT,
            "kata": self.kata,
            "verdict": self.verdict,
            "seed": self.seed,
            **{name: sorted(it.name for it in getattr(self, name)) for name in lists},
            "caught_by": {it.name: tests for it, tests in self.caught.items()},
            "left_out": self.left_out,
            **({} if self.error is None else {"error": self.error}),
        }
