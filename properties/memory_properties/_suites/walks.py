"""Walks: a machine's own rules again, arranged so that calls keep meeting the same data.

Hypothesis draws every argument afresh, so a value seldom comes back, and a stale cache or a merged
repeat goes unseen. A walk switches on only some rules, and gives each argument a pool of two or
three values, some made from others. This is swarm testing (Groce and others, ISSTA 2012).
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, Self

from hypothesis import strategies as st

from memory_properties._base.profiles import Profile
from memory_properties._engine.hypothesis_internals import Rule, opening_rules, rules
from memory_properties._engine.law import STATE_MACHINE
from memory_properties._engine.machine import Machine
from memory_properties._engine.scenarios import essential
from memory_properties._engine.search import samples
from memory_properties._engine.stand_ins import takes_any_value
from memory_properties._suites.common_laws import checks_copies
from memory_properties._suites.store_suite import Suite
from memory_properties.strategies import variation

#: A few values of each strategy. They come from one example, so ids of one family are related.
Cast = Mapping[st.SearchStrategy[Any], list[Any]]

POOL_SIZE = 3
WALKS_PER_CAST = 4
#: How often a rule is taken in one walk, against the others.
WEIGHTS = [0, 0, 1, 1, 2, 5]


@dataclass(frozen=True)
class Move:
    rule: Rule
    arguments: Mapping[str, Any]

    def __call__(self, machine: Machine[Any]) -> None:
        if all(holds(machine) for holds in self.rule.preconditions):
            self.rule.function(machine, **self.arguments)


@dataclass(frozen=True)
class Walk:
    opening: list[Move]
    moves: list[Move]
    #: Whether the caller changes each argument and result afterwards.
    is_careless: bool

    def run(self, machine: Machine[Any]) -> None:
        machine.example.mutating_arguments = self.is_careless and checks_copies(machine)
        for move in (*self.opening, *self.moves):
            move(machine)

    def shrink(self, fails: Callable[[Self], bool]) -> None:
        careful = replace(self, is_careless=False)
        walk = careful if self.is_careless and fails(careful) else self

        def fails_with(moves: list[Move]) -> bool:
            return fails(replace(walk, moves=moves))

        essential(essential(self.moves, fails_with), fails_with)  # One move can shield another.


def add_walks(suite: Suite[Any]) -> None:
    """Add walks to `behaves_like_the_model`. The machine's rules may not use bundles."""
    suite.add_scenarios(STATE_MACHINE, partial(_walks, suite.machine))


def _walks(machine: type[Machine[Any]], profile: Profile, seed: int) -> Iterator[Walk]:
    every_rule = [*opening_rules(machine), *rules(machine)]
    strategies = [*dict.fromkeys(it for rule in every_rule for it in rule.arguments.values())]
    pools = st.tuples(*(st.tuples(*[it] * POOL_SIZE) for it in strategies))
    drawn = samples(pools, seed, profile.walks // WALKS_PER_CAST)
    casts = [dict(zip(strategies, map(list, it), strict=True)) for it in drawn]
    random, steps = Random(seed), 2 * profile.machine_steps
    return (_walk(machine, it, random, steps) for it in casts * WALKS_PER_CAST)


def _walk(machine: type[Machine[Any]], cast: Cast, random: Random, steps: int) -> Walk:
    pools: dict[st.SearchStrategy[Any], list[Any]] = {}

    def move(rule: Rule) -> Move:
        for name, strategy in rule.arguments.items():
            if strategy not in pools:
                pool = random.sample(cast[strategy], random.choice([2, 3]))
                is_a_value = takes_any_value(rule.function, name)
                pools[strategy] = _of_one_kind(pool, random) if is_a_value else pool
        return Move(rule, {name: random.choice(pools[it]) for name, it in rule.arguments.items()})

    weights = [random.choice(WEIGHTS) for _ in rules(machine)]
    # The first rule is taken for the main write, without which there is nothing to get wrong.
    weights[0] = max(weights[0], sum(weights) // 3, 1)
    chosen = random.choices(rules(machine), weights, k=steps)
    return Walk([*map(move, opening_rules(machine))], [*map(move, chosen)], random.random() < 0.2)


def _of_one_kind(values: list[Any], random: Random) -> list[Any]:
    """The values as they were drawn, or one and some much like it, or just an empty one."""
    first = values[0]
    alike = [first, *(variation(first, random) for _ in values[1:])]
    return random.choices([values, alike, [type(first)()]], weights=[4, 5, 1])[0]
