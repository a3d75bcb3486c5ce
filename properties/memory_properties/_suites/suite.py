"""What every suite offers a team: `check` and `tests`."""

from typing import Unpack

from memory_properties._base.errors import UsageError
from memory_properties._base.report import Report
from memory_properties._engine.async_runner import outside_any_loop
from memory_properties._engine.contract import Contract, Factory
from memory_properties._engine.law import Law
from memory_properties._engine.options import Keywords
from memory_properties._engine.watchdog import watching
from memory_properties._isolation.hooks import fewer_collections, one_check_at_a_time


class BaseSuite(Contract):
    def __init__(self, name: str, protocol: type, entry: str) -> None:
        self.name, self.protocol, self.entry = name, protocol, entry
        self._laws: dict[str, Law] = {}
        self._has_tests = False

    def check(self, factory: Factory, **options: Unpack[Keywords]) -> Report:
        """Judge the stores that `factory` makes, and report on every property.

        `factory` has the signature of the kata's constructor. docs/options.md lists the options.
        """
        with (
            one_check_at_a_time,
            fewer_collections(),
            self.running(factory, self.options(options)) as run,
            watching(run.context, self.name),
        ):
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
        from memory_properties._pytest.classes import make_tests  # `kata check` needs no pytest.

        if (factory is None) == (fixture is None):
            raise UsageError('tests() takes either a factory or fixture="name", and only one.')
        if factory is not None:
            self.require_callable(factory)
        made = make_tests(self, factory, fixture, self.options(options))
        self._has_tests = True
        return made

    def _add(self, law: Law) -> None:
        if law.name in self._laws:
            raise UsageError(
                f"{self.name} already has a property {law.name!r}. Give yours another name, "
                "or add a script to that one with regression()."
            )
        if self._has_tests:
            raise UsageError(
                f"The class that {self.name}.tests() has made would lack {law.name!r}. Define "
                "every law before that call, on a suite of your own from extend()."
            )
        self._laws[law.name] = law
