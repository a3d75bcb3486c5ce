"""A property, as data: its name, and the scripts that can show it to be broken."""

import linecache
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import (
    cleandoc,
    isasyncgenfunction,
    iscoroutinefunction,
    isgeneratorfunction,
    signature,
    unwrap,
)
from typing import Any, Literal, TypeVar

from hypothesis import is_hypothesis_test
from hypothesis.strategies import SearchStrategy

from memory_properties._base.errors import UsageError, did_you_mean
from memory_properties._base.report import Kind
from memory_properties._engine.hypothesis_internals import (
    expects_a_failure,
    explicit_examples,
    has_own_settings,
)
from memory_properties._engine.options import Setting
from memory_properties._engine.scenarios import Scenarios

Function = TypeVar("Function", bound=Callable[..., None])
About = Literal["ids", "keys", "values", "both", "files"]

# The properties that mean something to the engine, in any suite that has them.
STATE_MACHINE = "behaves_like_the_model"
LONG_LIFE = "holds_up_with_age"
STAYS_INSIDE = "stays_inside_its_directory"
ANY_ID = "any_text_is_a_valid_id"
COPIES = "values_are_copied"
SHARES_NOTHING = "instances_share_nothing"
AGREED_ERRORS = "raises_only_the_agreed_errors"
REOPENING = ("survives_reopening", "reopening_keeps_only_the_durable_tier")


@dataclass(frozen=True)
class Script:
    """A function that makes calls and claims, and where its arguments come from."""

    function: Callable[..., None]
    strategies: Mapping[str, SearchStrategy[Any]] = field(default_factory=dict)
    #: The arguments to run it with, in place of the function's own pins.
    only: Mapping[str, Any] | None = None
    #: Whether to leave its pins out, if it has strategies.
    is_unpinned: bool = False

    @cached_property
    def parameters(self) -> list[str]:
        return list(signature(self.function).parameters)

    @property
    def pins(self) -> list[Mapping[str, Any]]:
        """The arguments that always run. A script with no strategy is run once as it stands."""
        if self.only is not None:
            return [self.only]
        if self.is_unpinned and self.strategies:
            return []
        pins = list(getattr(self.function, "pins", []))
        for args, kwargs in explicit_examples(self.function):
            # As in Hypothesis, arguments without a name fill the parameters on the right.
            pins.append(dict(zip(self.parameters[::-1], args[::-1], strict=False)) | kwargs)
        return pins or ([] if self.strategies else [{}])

    def validate(self, supplied: list[str]) -> None:
        """Refuse what would not run as it reads. The engine fills the parameters in `supplied`."""
        function, name = self.function, self.function.__name__
        if is_hypothesis_test(function) or has_own_settings(function):
            raise UsageError(
                f"{name} cannot have @given or @settings. Pass its strategies to law(), "
                "and set the effort with `profile`."
            )
        if expects_a_failure(function):
            raise UsageError(f"{name} cannot have .xfail(). Accept a failure with `known_gaps`.")
        kinds = (iscoroutinefunction, isasyncgenfunction, isgeneratorfunction)
        if any(is_kind(function) for is_kind in kinds):
            raise UsageError(f"{name} must be a plain function. Calls are awaited for you.")
        if sys.flags.optimize and not linecache.getlines(unwrap(function).__code__.co_filename):
            raise UsageError(f"{name} has no source file, so python -O would drop its asserts.")
        for parameter, strategy in self.strategies.items():
            if not isinstance(strategy, SearchStrategy):
                raise UsageError(
                    f"{name}: {parameter} must be a strategy, not {strategy!r:.80}. "
                    "The only other arguments of law() are `needs` and `about`."
                )
        declared = signature(function).parameters
        required = [it.name for it in declared.values() if it.default is it.empty]
        if any(it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD) for it in declared.values()):
            return
        for given in [self.strategies, *self.pins] if self.strategies else self.pins:
            for unknown in given.keys() - declared.keys():
                hint = did_you_mean(unknown, declared)
                raise UsageError(f"{name} has no parameter {unknown!r}. {hint}")
            for missing in (it for it in required if it not in given and it not in supplied):
                raise UsageError(f"No strategy or pin gives {name} a value for {missing!r}.")


@dataclass(frozen=True)
class Law:
    #: The first one names the law. The first paragraph of its docstring is the statement, and any
    #: further one is shown under a counterexample.
    scripts: tuple[Script, ...]
    #: The methods without which it means nothing.
    needs: tuple[str, ...] = ()
    #: The awkward input that it tries, which others keep plain if it is a gap. Or the files.
    about: About | None = None
    kind: Kind = "safety"
    #: The laws that it was once part of, whose known gaps cover it too.
    split_from: tuple[str, ...] = ()
    #: Whether the first script is a lesson, whose regressions can give the verdict without it.
    is_lesson: bool = False
    #: Tried once its scripts have held.
    scenarios: Scenarios | None = None
    #: For a law about races: between what.
    setting: Setting | None = None

    @cached_property
    def name(self) -> str:
        return self.scripts[0].function.__name__

    @property
    def is_machine(self) -> bool:
        """Whether it makes every claim of the model, and not just one."""
        return self.name in (STATE_MACHINE, LONG_LIFE)

    @property
    def needs_durability(self) -> bool:
        return self.about == "files" or self.name in REOPENING

    @property
    def awkward_kinds(self) -> frozenset[str]:
        """The kinds of input that `about` covers."""
        wider = {"ids": ["ids", "keys"], "both": ["ids", "keys", "values"], "files": []}
        return frozenset(wider.get(self.about, [self.about]) if self.about else ())

    @property
    def statement(self) -> str:
        return self._paragraphs()[0]

    @property
    def advice(self) -> str:
        return "\n".join(self._paragraphs())

    def _paragraphs(self) -> list[str]:
        text = self.scripts[0].function.__doc__ or self.name.replace("_", " ").capitalize() + "."
        return [" ".join(each.split()) for each in cleandoc(text).split("\n\n")]


def raises_only_the_agreed_errors() -> None:
    """The store raises only the errors that the contract names, or that `rejects` lists.

    If it does so on purpose, list the error in `rejects`.
    """


#: The safety level splits this off from all the other laws, whose scripts stand for it.
ERRORS_LAW = Law((Script(raises_only_the_agreed_errors),), kind="convention")


def pin(**arguments: Any) -> Callable[[Function], Function]:
    """Like Hypothesis's `@example`: a known kind of counterexample is never left to luck."""

    def add(function: Function) -> Function:
        vars(function).setdefault("pins", []).insert(0, arguments)
        return function

    return add
