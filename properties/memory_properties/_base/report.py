"""What a check found. This module is light, so that the command can render without Hypothesis."""

from dataclasses import asdict, dataclass, field
from textwrap import indent
from typing import Any, Literal

from memory_properties._base.errors import Obstacle

Verdict = Literal["pass", "fail", "error", "cannot_check"]

FORMAT = 1
EXIT_STATUS: dict[Verdict, int] = {"pass": 0, "fail": 1, "error": 2, "cannot_check": 3}
SYMBOLS = {"pass": "✓", "fail": "✗", "error": "!", "cannot_check": "?", "known_gap": "~"}
CONCURRENCY = "Concurrency is not checked."


@dataclass
class Result:
    """The verdict on one property."""

    name: str
    verdict: Verdict | Literal["known_gap"]
    examples: int = 0
    #: The counterexample, or why there is no verdict. Empty for a pass.
    detail: str = ""
    #: What must hold, in a sentence.
    law: str = ""
    crash_states: int | None = None
    #: For `cannot_check`: a missing method, something this platform lacks, or the store itself.
    obstacle: Obstacle | None = None
    #: For a known gap: the reason that was given.
    reason: str | None = None
    notes: list[str] = field(default_factory=list)
    #: For a failure that is an error which the store raised: the name of its class.
    raised: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    def __str__(self) -> str:
        title = f"{SYMBOLS[self.verdict]} {self.name}"
        if self.reason is not None:
            return f"{title} (known gap: {self.reason})"
        return f"{title}\n{indent(self.detail, '  ')}".rstrip()


@dataclass
class Report:
    """The verdicts on all the properties of one kata, from the simplest to the hardest."""

    kata: str
    seed: int
    profile: str
    properties: list[Result] = field(default_factory=list)
    #: Why the run as a whole could not be made, if it could not.
    error: str | None = None
    #: The options that were given, as text.
    options: dict[str, str] = field(default_factory=dict)
    #: What limits the verdict: things not checked, the depth of erasure, the share rejected.
    notes: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        found = {result.verdict for result in self.properties}
        if self.error is not None or "error" in found or not found:
            return "error"
        if "fail" in found:
            return "fail"
        return "cannot_check" if "cannot_check" in found else "pass"

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.properties if result.verdict == "fail"]

    def __bool__(self) -> bool:
        """So that `assert kata.check(...)` cannot pass by accident."""
        return self.passed

    def __getitem__(self, name: str) -> Result:
        return {result.name: result for result in self.properties}[name]

    def to_dict(self) -> dict[str, Any]:
        """The object that `kata check --json` prints."""
        return {
            "format": FORMAT,
            "kata": self.kata,
            "verdict": self.verdict,
            "seed": self.seed,
            "profile": self.profile,
            "properties": [result.to_dict() for result in self.properties],
            "options": self.options,
            "notes": self.notes,
            **({} if self.error is None else {"error": self.error}),
        }

    def __str__(self) -> str:
        title = f"{self.kata}: {self.verdict} (seed {self.seed}, profile {self.profile})"
        lines = [title, self.error, *map(str, self.properties), *self.notes]
        return "\n".join(line for line in lines if line)

    __repr__ = __str__
