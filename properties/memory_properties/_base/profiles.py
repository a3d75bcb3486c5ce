"""How hard a check tries. Effort is counted, never timed, so a slow machine finds the same bugs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from memory_properties._base.errors import UsageError, did_you_mean

#: What a round of a long life adds: a call, an entry, or a value of some 50 kB.
Unit = Literal["calls", "entries", "bytes"]

_YOUNG: Mapping[Unit, int] = {"calls": 1_100, "entries": 270, "bytes": 24}
_OLD: Mapping[Unit, int] = {"calls": 5_100, "entries": 5_100, "bytes": 110}


@dataclass(frozen=True)
class Profile:
    name: str
    machine_runs: int
    machine_steps: int
    examples: int
    crash_states: int
    walks: int = 24
    #: How many rounds the longest lives have.
    ages: Mapping[Unit, int] = field(default_factory=lambda: _YOUNG, hash=False)
    #: How many eventful lives each growth has. Three times as many of its housekeepings are tried.
    lives: int = 1


PROFILES = {
    profile.name: profile
    for profile in (
        Profile("quick", machine_runs=25, machine_steps=12, examples=20, crash_states=1_000),
        Profile(
            "standard", 100, 30, examples=100, crash_states=10_000, walks=200, ages=_OLD, lives=3
        ),
        Profile(
            "thorough", 1_000, 30, 1_000, crash_states=100_000, walks=2_000, ages=_OLD, lives=12
        ),
    )
}


def profile_named(name: str) -> Profile:
    if name not in PROFILES:
        raise UsageError(f"There is no profile {name!r}. {did_you_mean(str(name), PROFILES)}")
    return PROFILES[name]
