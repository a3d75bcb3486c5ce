"""How hard a check tries. Effort is counted, never timed, so a slow machine finds the same bugs."""

from dataclasses import dataclass

from memory_properties._base.errors import UsageError, did_you_mean


@dataclass(frozen=True)
class Profile:
    name: str
    machine_runs: int
    machine_steps: int
    examples: int
    crash_states: int
    walks: int = 24
    #: How many eventful lives a store has for each way of growing.
    lives: int = 1
    #: The budget of a law about races, in runs of a small store.
    schedules: int = 1_500

    @property
    def lets_stores_get_old(self) -> bool:
        return self.lives > 1


PROFILES = {
    profile.name: profile
    for profile in (
        Profile("quick", machine_runs=12, machine_steps=12, examples=20, crash_states=1_000),
        Profile("standard", 100, 30, 100, 10_000, walks=200, lives=3, schedules=5_000),
        Profile("thorough", 1_000, 30, 1_000, 100_000, walks=2_000, lives=12, schedules=50_000),
    )
}


def profile_named(name: str) -> Profile:
    if name not in PROFILES:
        raise UsageError(f"There is no profile {name!r}. {did_you_mean(str(name), PROFILES)}")
    return PROFILES[name]
