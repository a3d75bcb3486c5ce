"""Laws about races. Each is a function that gives the races to run. See docs/races.md."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from inspect import signature
from typing import Any, TypeVar

from memory_properties._base.display import show_call
from memory_properties._base.errors import CannotCheck, Violation
from memory_properties._base.report import Kind
from memory_properties._engine.machine import Machine
from memory_properties._engine.options import SETTINGS, Setting
from memory_properties._suites.store_suite import Suite
from memory_properties.races.calls import LIFE_CYCLE, Op, Race, Turn

Races = TypeVar("Races", bound=Callable[[], Iterable[Race]])
Model = Callable[[], object]

#: The seconds of waiting that count as a deadlock: by a kata's rules, and with a server or none.
SHORT_LIMIT, LONG_LIMIT = 2.0, 10.0

_STATEMENT = """Calls from two {setting} at once answer as they would in some order, one at a time.

Look for a read and a later write, with no lock or transaction around both{or_else}."""
_STALE = ", or for a copy in memory that the other process has made stale"
_OPENING = """A process can open the store while another opens it, or writes to it.

Look for something that is made, emptied or tidied away without a lock."""


def race_law(
    suite: Suite[Any],
    setting: Setting,
    *,
    model: Model | None = None,
    args: tuple[object, ...] = (),
    kind: Kind = "safety",
) -> Callable[[Races], Races]:
    """Add a law, named and described by a function that gives races.

    The oracle is `model()`, or else the store itself. `args` are the constructor's.
    """

    def add(races: Races) -> Races:
        def law(m: Machine[Any]) -> None:
            _expect_no_race(m, setting, [*races()], model, args)

        law.__name__, law.__doc__ = races.__name__, races.__doc__
        suite.add_race_law(law, setting, kind)
        return races

    return add


def add_race_laws(
    suite: Suite[Any], races: Callable[[], Iterable[Race]], args: tuple[object, ...] = ()
) -> None:
    """Add `safe_between_threads` and so on, and a law of its own for the races that open."""

    def add(name: str, text: str, setting: Setting, *, opening: bool = False) -> None:
        def chosen() -> Iterator[Race]:
            return (race for race in races() if race.needs_processes == opening)

        chosen.__name__, chosen.__doc__ = name, text
        race_law(suite, setting, args=args)(chosen)

    for setting in SETTINGS:
        statement = _STATEMENT.format(setting=setting, or_else=_STALE * (setting == "processes"))
        add(f"safe_between_{setting}", statement, setting)
    add("opens_beside_another_process", _OPENING, "processes", opening=True)


def _expect_no_race(
    m: Machine[Any],
    setting: Setting,
    races: list[Race],
    model: Model | None,
    args: tuple[object, ...],
) -> None:
    # Only here, since these import asyncio and multiprocessing.
    from memory_properties.races.arena import Arena
    from memory_properties.races.host import Target
    from memory_properties.races.script import as_code
    from memory_properties.races.search import Search
    from memory_properties.races.table import Table

    context, options, interface = m.example.context, m.options, m.example.interface
    if setting == "processes" and not options.durable:
        raise CannotCheck("With durable=False, two processes have nothing to share.")
    races = [_swapped(m, race) for race in _within_its_methods(m, races)]
    if options.level == "safety":  # Where the contract asks for an error, any will do.
        races = [race.but(may_raise=(Exception,)) if race.may_raise else race for race in races]
    m.guarded.finish()
    sandbox, profile = context.sandbox, context.profile
    folders = [*map(str, [sandbox.stores, *sandbox.scratch]), *options.writes_to]
    target = Target(
        context.subject,
        args,
        silent=[name for name in dir(interface.protocol) if interface.is_a_write(name)],
        is_durable=m.can_reopen,
        is_remote=options.remote,
        confinement=(folders, str(sandbox.root)),
    )
    limit = options.time_limit or (SHORT_LIMIT if model and not options.remote else LONG_LIMIT)
    with Arena(target, setting, races, sandbox, limit, context.loop, context.listener) as arena:
        search = Search(arena, model)
        failure = search.explore(profile.schedules, every_pair=profile.name != "quick")
    m.example.progress.examples += search.runs
    m.example.progress.notes += search.notes
    if failure is not None:
        entry = context.class_name or interface.protocol.__name__
        table = Table(failure, setting, show_call(entry, [sandbox.root, *args], {}))
        code = [as_code(failure, arena, interface.protocol, model)] if context.as_code else None
        raise Violation(table.problem(), transcript=code or table.transcript())


def _within_its_methods(m: Machine[Any], races: Iterable[Race]) -> Iterator[Race]:
    """Leave out the races, and the final reads, that need a method which the store lacks."""

    def can_make(op: Op) -> bool:
        if op in LIFE_CYCLE or not isinstance(op.method, str) or m.guarded.has(op.method):
            return True
        m.guarded.note_missing(op.method)
        return False

    for race in races:
        if all(map(can_make, race.but(after=[]).ops)):
            yield race.but(after=[*filter(can_make, race.after)])


def _swapped(m: Machine[Any], race: Race) -> Race:
    """With a team's own ids and values, where the machine's step of that name would take them."""

    @cache
    def swapped(op: Op) -> Op:
        if op in LIFE_CYCLE or not (step := getattr(type(m), op.name, None)):
            return op
        names = [*signature(step).parameters][1:]
        arguments = dict(zip(names, op.args, strict=False))
        arguments |= m.stand_ins.for_parameters(step, arguments)
        args = (*arguments.values(), *op.args[len(arguments) :])
        return replace(op, args=tuple(swapped(it) if isinstance(it, Op) else it for it in args))

    if not m.stand_ins.pools:
        return race
    return race.but(
        before=[Turn(actor, swapped(op)) for actor, op in race.before],
        calls={name: [*map(swapped, ops)] for name, ops in race.calls.items()},
        after=[*map(swapped, race.after)],
    )
