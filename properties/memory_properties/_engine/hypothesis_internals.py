"""The one place that reaches into Hypothesis, for what it does not offer in public."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any, Protocol, Self

import hypothesis

from memory_properties._isolation.hooks import patched

_MODULE = "hypothesis.internal.conjecture.providers"
_HOOK = "_get_local_constants"
_OWN_EVENT = re.compile("Retried draw|Draw for |[a-z ]+ because: (?!.*assume)")


def explicit_examples(function: object) -> list[tuple[tuple[Any, ...], dict[str, Any]]]:
    """The arguments of each `@example` on `function`, from the top."""
    examples = getattr(function, "hypothesis_explicit_examples", [])
    return [(example.args, example.kwargs) for example in reversed(examples)]


def expects_a_failure(function: object) -> bool:
    """Whether it has an `@example(...).xfail()`."""
    examples = getattr(function, "hypothesis_explicit_examples", [])
    return any(getattr(example, "raises", None) for example in examples)


def has_own_settings(function: object) -> bool:
    return any(isinstance(it, hypothesis.settings) for it in vars(function).values())


class Rule(Protocol):
    function: Callable[..., None]
    arguments: Mapping[str, hypothesis.strategies.SearchStrategy[Any]]
    preconditions: Sequence[Callable[..., bool]]


@cache
def rules(machine: type) -> list[Rule]:
    """Each `@rule` of the class, in the order in which they are written."""
    return _marked(machine, "hypothesis_stateful_rule")


@cache
def opening_rules(machine: type) -> list[Rule]:
    return _marked(machine, "hypothesis_stateful_initialize_rule")


@cache
def invariants(machine: type) -> list[tuple[Callable[..., None], list[Callable[..., bool]]]]:
    """Each `@invariant` of the class, with its preconditions."""
    found = _marked(machine, "hypothesis_stateful_invariant")
    return [(each.function, each.preconditions) for each in found]


def _marked(machine: type, marker: str) -> list[Any]:
    names = dict.fromkeys(name for owner in machine.__mro__ for name in vars(owner))
    members = (getattr(machine, name, None) for name in names if name != "TestCase")
    return [getattr(member, marker) for member in members if hasattr(member, marker)]


class RunningExample:
    """The example that Hypothesis is trying. Its figures are whole once it has ended."""

    def __init__(self, context: Any) -> None:
        self._data = getattr(context, "data", None)

    @classmethod
    def now(cls) -> Self | None:
        current = getattr(import_module("hypothesis.control"), "current_build_context", object)
        return cls(current()) if hypothesis.currently_in_test_context() else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RunningExample) and self._data is other._data

    @property
    def choices(self) -> int:
        """How many random choices it took to make."""
        return len(getattr(self._data, "nodes", ()))

    @property
    def events(self) -> list[str]:
        """Those of `event()`, and of `assume()` when it discards the example."""
        events = getattr(self._data, "events", {}).items()
        named = (f"{name}: {payload}" if payload != "" else name for name, payload in events)
        return [name for name in named if not _OWN_EVENT.match(name)]

    @property
    def failed(self) -> bool:
        return getattr(self._data, "interesting_origin", None) is not None


@contextmanager
def no_local_constants() -> Iterator[None]:
    """Hypothesis draws on the constants in whatever project files are loaded, so a seed would mean
    something else after each edit. If a release moves what we patch, checks go on without it."""
    if (providers := _providers()) is None:
        yield
        return
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        with patched(providers, **{_HOOK: providers.Constants}):
            yield
    finally:
        providers.CONSTANTS_CACHE.cache.clear()


def doubts_about_seeds() -> list[str]:
    """A note for the report, if the patch cannot be made."""
    if _providers() is not None:
        return []
    return [
        f"With Hypothesis {hypothesis.__version__}, a seed may give other examples after an edit "
        "or in another project. Upgrade memory-katas, or install an earlier Hypothesis."
    ]


@contextmanager
def every_rule_in_every_run() -> Iterator[None]:
    """Hypothesis leaves about half of a machine's rules out of each run. That pays off over a
    hundred runs, but in a dozen, three rules may never meet. If a release moves this, so be it."""
    flags = getattr(import_module("hypothesis.stateful"), "FeatureFlags", object)
    if "is_enabled" not in vars(flags):
        yield
        return
    with patched(flags, is_enabled=lambda self, name: True):
        yield


def _providers() -> Any:
    """The module to patch, if all that we use of it is still as we know it."""
    try:
        module = import_module(_MODULE)
        module.Constants()
        used = getattr(module, _HOOK), module.CONSTANTS_CACHE.cache.clear
    except (ImportError, AttributeError, TypeError):
        return None
    return module if all(map(callable, used)) else None
