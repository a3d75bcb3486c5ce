"""A kata's properties, and the two ways for a team to run them."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import signature
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, Unpack

from hypothesis.strategies import SearchStrategy

from memory_properties._async import outside_any_loop
from memory_properties._errors import UsageError
from memory_properties._law import REOPENING, Law, Script
from memory_properties._machine import Machine
from memory_properties._options import Keywords, Options, make_folders, parse_options
from memory_properties._profiles import profile_named
from memory_properties._report import CONCURRENCY, Report
from memory_properties._runner import Run
from memory_properties._sandbox import new_sandbox
from memory_properties._subject import Loaded, SourceFile
from memory_properties._threads import one_check_at_a_time

M = TypeVar("M", bound=Machine[Any])
Factory = Callable[..., object]


class Suite(Generic[M]):
    """The laws of one kata, from the simplest to the hardest."""

    runner: type[Run] = Run
    #: What no verdict of this suite covers. Every report ends with it.
    caveat = CONCURRENCY

    def __init__(
        self, name: str, protocol: type, machine: type[M], *, needs: Sequence[str] = ()
    ) -> None:
        """`protocol` is the kata's class. Every law needs the methods in `needs`."""
        self.name = name
        self.protocol = protocol
        self.machine = machine
        self.needs = tuple(needs)
        self.entry = protocol.__name__
        self.has_directory = "directory" in signature(protocol).parameters
        self.laws: dict[str, Law] = {}

    def law(
        self,
        *,
        needs: Sequence[str] = (),
        about: Literal["ids", "keys", "values", "both"] | None = None,
        **given: SearchStrategy[Any],
    ) -> Callable[[Script], Script]:
        """Like Hypothesis's `@given`, and adds the script to the suite. See `Law`."""

        def add(script: Script) -> Script:
            self.laws[script.__name__] = Law(script, given, (*self.needs, *needs), about)
            return script

        return add

    def check(self, factory: Factory, **options: Unpack[Keywords]) -> Report:
        """Judge the stores that `factory` makes, and report on every property.

        `factory` has the signature of the kata's constructor. docs/options.md lists the options.
        """
        with one_check_at_a_time, self.running(factory, parse_options(options, self.laws)) as run:
            return outside_any_loop(run.judge_all)

    def tests(
        self,
        factory: Factory | None = None,
        *,
        fixture: str | None = None,
        **options: Unpack[Keywords],
    ) -> type:
        """A pytest class with one test a property. Assign it to a name that starts with `Test`.

        Give either `factory`, or the name of a `fixture` that returns one.
        """
        __tracebackhide__ = True
        from memory_properties._pytest_tests import make_tests  # `kata check` needs no pytest.

        if (factory is None) == (fixture is None):
            raise UsageError('tests() takes either a factory or fixture="name", and only one.')
        if factory is not None:
            self._require_callable(factory)
        return make_tests(self, factory, fixture, parse_options(options, self.laws))

    @contextmanager
    def running(self, factory: Factory, options: Options) -> Iterator[Run]:
        """A run in this process, in a sandbox that lasts for the `with` block."""
        self._require_callable(factory)
        make_folders(options.writes_to)
        with new_sandbox() as sandbox:
            yield self.runner(
                suite=self,
                subject=Loaded(factory, options.rejects),
                options=options,
                profile=profile_named(options.profile or "standard"),
                seed=random.SystemRandom().randrange(10**6)
                if options.seed is None
                else options.seed,
                sandbox=sandbox,
            )

    def read(self, path: Path) -> SourceFile:
        """The subject that a solution file holds."""
        return SourceFile(path, self.entry)

    def laws_for(self, options: Options) -> list[Law]:
        return [law for law in self.laws.values() if options.durable or law.name not in REOPENING]

    def annotations(self, method: str) -> list[object]:
        declared = getattr(getattr(self.protocol, method, None), "__annotations__", {})
        return [hint for name, hint in declared.items() if name != "return"]

    def _require_callable(self, factory: object) -> None:
        if not callable(factory):
            raise UsageError(
                f"The factory must be callable like {self.entry}{signature(self.protocol)}, "
                f"and {factory!r} is not. Pass the class itself, not an instance."
            )
