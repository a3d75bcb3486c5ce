"""What a check found. This module is light, so that the command can render without Hypothesis."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from textwrap import indent
from typing import Any, Literal

from memory_properties._base.errors import Obstacle

Verdict = Literal["pass", "fail", "error", "cannot_check"]
#: What breaking a property costs: a leak, a loss or a wrong answer, or only a surprise.
Kind = Literal["safety", "convention"]

FORMAT = 1
EXIT_STATUS: dict[Verdict, int] = {"pass": 0, "fail": 1, "error": 2, "cannot_check": 3}
SYMBOLS = {
    "pass": "✓",
    "fail": "✗",
    "error": "!",
    "cannot_check": "?",
    "known_gap": "~",
    "advice": "→",
}
CONCURRENCY = "Concurrency is not checked."


@dataclass
class Result:
    """The verdict on one property."""

    name: str
    verdict: Verdict | Literal["known_gap", "advice"]
    examples: int = 0
    #: The counterexample, or why there is no verdict. Empty for a pass.
    detail: str = ""
    #: What must hold, in a sentence.
    law: str = ""
    crash_states: int | None = None
    #: What kept it from being judged: a missing method, the platform, the store or its server.
    obstacle: Obstacle | None = None
    #: For a known gap: the reason that was given.
    reason: str | None = None
    notes: list[str] = field(default_factory=list)
    #: For a failure that is an error which the store raised: the name of its class.
    raised: str | None = None
    kind: Kind = "safety"
    #: The property whose fault seems to be all that is wrong here.
    follows_from: str | None = None
    #: The methods that the store lacks, and whose part in this property was left out.
    without: list[str] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @property
    def title(self) -> str:
        title = f"{SYMBOLS[self.verdict]} {self.name}"
        if self.reason is not None:
            return f"{title} (known gap: {self.reason})"
        if self.verdict == "advice":
            return f"{title} (advice: a convention, which fails nothing)"
        if self.verdict == "pass" and self.without:
            return f"{title} (not checked with {', '.join(self.without)})"
        return title

    def __str__(self) -> str:
        detail = self.detail if self.reason is None else ""
        return f"{self.title}\n{indent(detail, '  ')}".rstrip()


def by_cause(results: Iterable[Result]) -> list[tuple[Result, list[Result]]]:
    """Each result that stands for itself, with those that have the same cause."""
    named = {result.name: result for result in results}
    same_obstacle: dict[object, str] = {}

    def root(result: Result) -> str:
        if (obstacle := obstacle_of(result)) and result.follows_from is None:
            return same_obstacle.setdefault(obstacle, result.name)
        chain = [result.name]
        while (cause := named.get(result.follows_from or "")) and cause.verdict == "fail":
            if cause.name in chain:  # Each seems to follow from the other, so take the simplest.
                return min(chain[chain.index(cause.name) :], key=[*named].index)
            chain.append((result := cause).name)
        return result.name

    roots = {name: root(result) for name, result in named.items()}
    return [
        (result, [named[it] for it in named if it != name and roots[it] == name])
        for name, result in named.items()
        if roots[name] == name
    ]


def obstacle_of(result: Result) -> object:
    """Equal for results that one thing has kept from a verdict, and `None` for any other."""
    if result.verdict not in ("error", "cannot_check"):
        return None
    return result.verdict, result.obstacle == "server" or result.detail


def same_cause(followers: Iterable[Result]) -> str:
    names = ", ".join(result.name for result in followers)
    return names and f"Probably for the same reason: {names}"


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
        lines = [title, self.error]
        for result, followers in by_cause(self.properties):
            lines += [str(result), indent(same_cause(followers), "  ")]
        return "\n".join(line for line in [*lines, *self.notes] if line)

    __repr__ = __str__
