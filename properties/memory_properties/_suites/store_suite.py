"""A suite of laws for a kind of store."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from importlib import import_module
from typing import Any, Generic, Never, Self, TypeVar, get_args

from hypothesis.strategies import SearchStrategy

from memory_properties._base.errors import UsageError, did_you_mean
from memory_properties._base.report import Kind
from memory_properties._engine.asserts import rewrite_asserts, rewrite_helpers
from memory_properties._engine.context import Context
from memory_properties._engine.example import require_law
from memory_properties._engine.finder import Finder
from memory_properties._engine.hypothesis_internals import rules
from memory_properties._engine.law import (
    ERRORS_LAW,
    About,
    Function,
    Law,
    Script,
)
from memory_properties._engine.machine import Machine, require_known_hooks
from memory_properties._engine.options import Options, Setting, as_tuple
from memory_properties._engine.run import Executor
from memory_properties._engine.scenarios import Scenarios
from memory_properties._engine.scripts import supplied_parameters, takes_the_machine
from memory_properties._engine.steps import gates
from memory_properties._engine.store_executor import StoreExecutor
from memory_properties._engine.subject import Interface
from memory_properties._suites.suite import BaseSuite

M = TypeVar("M", bound=Machine[Any])


def behaves_like_the_model(m: Machine[Any]) -> None:
    """Through any sequence of calls, the store answers as a small, obvious model does."""


class Suite(BaseSuite, Generic[M]):
    """The laws of one kind of store, from the simplest to the hardest. See docs/laws.md."""

    def __init__(
        self,
        name: str,
        protocol: type,
        machine: type[M] = Machine,  # type: ignore[assignment]
        *,
        needs: Sequence[str] = (),
        regressions: str | None = None,
        concurrency: Sequence[Setting] = (),
    ) -> None:
        """`protocol` is the class that stores are like. Every law needs the methods in `needs`.

        `regressions` names a module that adds to this suite. It is imported before any check.
        The laws about races are judged only on request, but for the settings in `concurrency`.
        """
        super().__init__(name, protocol, protocol.__name__)
        self.machine, self.needs = machine, as_tuple(needs)
        self._interface, self._regressions = Interface(protocol), regressions
        self._promised = (None, *as_tuple(concurrency))
        self.has_directory = self._interface.has_directory
        self._is_an_extension = False
        require_known_hooks(machine)
        for member in self._members_of_the_machine():
            rewrite_asserts(member)
        if rules(machine):
            self._add(Law((Script(behaves_like_the_model),), self.needs))

    def law(
        self,
        *misplaced: Never,
        needs: Sequence[str] = (),
        about: About | None = None,
        **given: SearchStrategy[Any],
    ) -> Callable[[Function], Function]:
        """Like Hypothesis's `@given`, and adds the function to the suite as a property.

        Its name is the property's, and its docstring is what reports show.
        """
        return self._law("safety", misplaced, needs, about, given)

    def convention(
        self,
        *misplaced: Never,
        needs: Sequence[str] = (),
        about: About | None = None,
        **given: SearchStrategy[Any],
    ) -> Callable[[Function], Function]:
        """Like `law`, for a rule whose breach harms no data. At the safety level it is advice."""
        return self._law("convention", misplaced, needs, about, given)

    def _law(
        self,
        kind: Kind,
        misplaced: Sequence[object],
        needs: Sequence[str],
        about: About | None,
        given: Mapping[str, SearchStrategy[Any]],
    ) -> Callable[[Function], Function]:
        if misplaced:
            raise UsageError("Write @suite.law(), with brackets, and name each strategy in them.")
        if about not in (None, *get_args(About)):
            hint = did_you_mean(str(about), get_args(About))
            raise UsageError(f"A law cannot be about {about!r}. {hint}")

        def add(function: Function) -> Function:
            rewrite_asserts(function)
            scripts = (self._script(function, given),)
            self._add(Law(scripts, (*self.needs, *as_tuple(needs)), about, kind))
            return function

        return add

    def add_race_law(
        self, function: Callable[[M], None], setting: Setting, kind: Kind = "safety"
    ) -> None:
        self._add(Law((Script(function),), self.needs, kind=kind, setting=setting))

    def regression(
        self, law: str, /, **given: SearchStrategy[Any]
    ) -> Callable[[Function], Function]:
        """Like `law`, but the function is one more script of a property that is already there."""

        def add(function: Function) -> Function:
            rewrite_asserts(function)
            self._add_script(law, self._script(function, given))
            return function

        return add

    def pin(self, law: str, /, **arguments: Any) -> None:
        """Pin more arguments for a law's own function, away from where it is written."""
        require_law(law, self._laws)
        self._add_script(law, Script(self._laws[law].scripts[0].function, only=arguments))

    def split(self, law: str, /, *, off: str) -> None:
        """Record that the law `off` was once part of `law`, so that a gap on `law` covers it."""
        for name in (law, off):
            require_law(name, self._laws)
        self._laws[off] = replace(self._laws[off], split_from=(*self._laws[off].split_from, law))

    def add_scenarios(self, law: str, scenarios: Scenarios) -> None:
        require_law(law, self._laws)
        self._laws[law] = replace(self._laws[law], scenarios=scenarios)

    def has_law(self, name: str) -> bool:
        return name in self._laws

    def extend(self, name: str) -> Self:
        """A copy to add laws to, which changes nothing for those who use this suite."""
        self._load_regressions()
        extension = copy(self)
        extension.name, extension._laws, extension._has_tests = name, dict(self._laws), False
        extension._is_an_extension = True
        return extension

    def without_pins(self) -> Self:
        """A copy with no pins or regressions, to see what the strategies find by themselves."""
        bare = self.extend(self.name)
        for name, law in self._laws.items():
            script = replace(law.scripts[0], is_unpinned=True)
            bare._laws[name] = replace(law, scripts=(script,), is_lesson=False)
        return bare

    @property
    def laws(self) -> Mapping[str, Law]:
        return {name: law for name, law in self.all_laws.items() if law.setting in self._promised}

    @property
    def all_laws(self) -> Mapping[str, Law]:
        self._load_regressions()
        # The state machine and the long life come late: they leave out what the others find broken.
        laws = sorted(self._laws.values(), key=lambda it: (it.setting is not None, it.is_machine))
        return {law.name: law for law in laws}

    def laws_for(self, options: Options) -> list[Law]:
        return [*super().laws_for(options), *[ERRORS_LAW] * (options.level == "safety")]

    def executor(self, context: Context) -> Executor:
        laws = self.all_laws
        for gate in gates(self.machine):
            require_law(gate, laws)
        scripts = [script for law in laws.values() for script in law.scripts]
        for script in scripts:
            script.validate(supplied_parameters(script, self.machine))
        rewrite_helpers([*{it.function for it in scripts}, *self._members_of_the_machine()])
        judged = self.laws_for(context.options)
        return StoreExecutor(Finder(context, self._interface, self.machine, laws, judged))

    def _members_of_the_machine(self) -> list[object]:
        ancestors = self.machine.__mro__
        return [
            it for owner in ancestors[: ancestors.index(Machine)] for it in vars(owner).values()
        ]

    def _script(self, function: Function, given: Mapping[str, SearchStrategy[Any]]) -> Script:
        """A kata's machine has steps named like the store's methods, so a mix-up would not show."""
        script = Script(function, given)
        is_for_the_machine = self._is_an_extension and takes_the_machine(script, self.machine)
        if is_for_the_machine and script.parameters[:1] != ["m"]:
            raise UsageError(
                f"Name the first parameter of {function.__name__} `store`, or `m` for the machine."
            )
        return script

    def _add_script(self, name: str, script: Script) -> None:
        require_law(name, self._laws)
        self._laws[name] = replace(self._laws[name], scripts=(*self._laws[name].scripts, script))

    def _load_regressions(self) -> None:
        if self._regressions is not None:
            import_module(self._regressions)
            self._regressions = None
            for name, law in self._laws.items():
                first, *others = (takes_the_machine(it, self.machine) for it in law.scripts)
                self._laws[name] = replace(law, is_lesson=not first and any(others))
