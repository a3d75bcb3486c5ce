"""All the calls of one run, opening and closing included, and who makes each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from memory_properties._engine.options import Setting
from memory_properties.races.calls import CLOSE, NAMES, OPEN, REOPEN, Name, Op, Race, Turn


class Plan(NamedTuple):
    before: Sequence[Turn]
    racing: Mapping[Name, Sequence[Op]]
    after: Sequence[Turn]


def plan_of(race: Race, setting: Setting, is_durable: bool) -> Plan:
    """The final reads are made on each instance, and again on a new one."""
    after = [Turn("A", op) for op in race.after]
    if setting == "processes":
        before = _with_openings(race)
        after += [Turn("B", op) for op in (*race.after, CLOSE)]
    else:
        before = [Turn("A", op) for op in (OPEN, *(turn.op for turn in race.before))]
    if is_durable:
        after += [Turn("A", op) for op in (REOPEN, *race.after)]
    return Plan(before, race.calls, after)


def one_at_a_time(ops: Iterable[Op]) -> Plan:
    return Plan([Turn("A", OPEN)], {}, [Turn("A", op) for op in ops])


def _with_openings(race: Race) -> list[Turn]:
    """An instance is opened when it is first needed, and closed if it is to open in the race."""
    turns: list[Turn] = []
    for turn in race.before:
        if Turn(turn.actor, OPEN) not in turns:
            turns.append(Turn(turn.actor, OPEN))
        turns.append(turn)
    for name in NAMES:
        is_open, should_be = Turn(name, OPEN) in turns, name not in race.openers
        if is_open != should_be:
            turns.append(Turn(name, OPEN if should_be else CLOSE))
    return turns
