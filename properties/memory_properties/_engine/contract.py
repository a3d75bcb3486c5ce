"""A suite as data: its laws, and what it takes to start a run of them."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from memory_properties._base.errors import UsageError
from memory_properties._base.profiles import profile_named
from memory_properties._base.report import CONCURRENCY
from memory_properties._engine.context import Context
from memory_properties._engine.law import Law
from memory_properties._engine.options import SETTINGS, Options, make_folders, parse_options
from memory_properties._engine.run import Executor, Run
from memory_properties._engine.subject import Interface, Loaded, SourceFile
from memory_properties._isolation.sandbox import new_sandbox

Factory = Callable[..., object]


class Contract(ABC):
    name: str
    #: The class that a subject has to be like, and the name that a solution file gives it.
    protocol: type
    entry: str
    #: What no verdict of this suite covers. Every report ends with it.
    caveat = CONCURRENCY

    @property
    @abstractmethod
    def laws(self) -> Mapping[str, Law]:
        """By name, from the simplest to the hardest."""

    @property
    def all_laws(self) -> Mapping[str, Law]:
        """With those about races that only the option `concurrency` switches on."""
        return self.laws

    @abstractmethod
    def executor(self, context: Context) -> Executor: ...

    def options(self, given: Mapping[str, Any]) -> Options:
        __tracebackhide__ = True
        options = parse_options(given, self.all_laws)
        settings = {law.setting for law in self.all_laws.values()}
        for setting in (it for it in options.concurrency or () if it not in settings):
            raise UsageError(
                f"{self.name} has no property about races between {setting}. "
                "memory_properties.races.race_test checks any object."
            )
        if options.crashes and not any(it.about == "files" for it in self.all_laws.values()):
            raise UsageError(
                f"{self.name} has no property about crashes. "
                "memory_properties.crash.crash_test checks any function."
            )
        return options

    def laws_for(self, options: Options) -> list[Law]:
        laws = [*self.laws.values()]
        if options.concurrency is not None:
            laws = [
                it for it in self.all_laws.values() if it.setting in (None, *options.concurrency)
            ]
        return [law for law in laws if options.durable or not law.needs_durability]

    def caveat_for(self, options: Options) -> str:
        settings = {law.setting for law in self.laws_for(options)}
        if not (checked := ", ".join(it for it in SETTINGS if it in settings)):
            return self.caveat
        others = ", ".join(it for it in SETTINGS if it not in settings)
        return f"Races checked in {self.name}: {checked}." + f" Not checked: {others}." * bool(
            others
        )

    def read(self, path: Path) -> SourceFile:
        """The subject that a solution file holds."""
        return SourceFile(path, self.entry)

    def subject(self, factory: Factory, options: Options) -> Loaded:
        is_bridged = Interface(self.protocol).is_bridged
        return Loaded(partial(self.protocol, factory) if is_bridged else factory, options.rejects)

    def start(self, context: Context) -> Run:
        laws = self.laws_for(context.options)
        dropped = [it.name for it in self.laws.values() if it.about == "files" and it not in laws]
        caveat = self.caveat_for(context.options)
        return Run(self.name, laws, self.executor(context), caveat, dropped)

    @contextmanager
    def running(self, factory: Factory, options: Options) -> Iterator[Run]:
        """A run in this process, in a sandbox that lasts for the `with` block."""
        self.require_callable(factory)
        make_folders(options.writes_to)
        seed = random.SystemRandom().randrange(10**6) if options.seed is None else options.seed
        with new_sandbox() as sandbox:
            context = Context(
                subject=self.subject(factory, options),
                options=options,
                profile=profile_named(options.profile or "standard"),
                seed=seed,
                sandbox=sandbox,
            )
            yield self.start(context)

    def require_callable(self, factory: object) -> None:
        if not callable(factory):
            raise UsageError(
                f"The factory must be callable like {self.entry}{signature(self.protocol)}, "
                f"and {factory!r} is not. Pass the class itself, not an instance."
            )
