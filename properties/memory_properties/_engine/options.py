"""The keyword arguments of `check` and `tests`, which a solution file gives as `OPTIONS`."""

import math
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypedDict, get_args

from hypothesis.strategies import SearchStrategy

from memory_properties._base.errors import UsageError, did_you_mean
from memory_properties._base.profiles import profile_named

Erasure = Literal["open", "closed", "api"]
Level = Literal["all", "safety"]
Setting = Literal["threads", "tasks", "processes"]
SETTINGS: tuple[Setting, ...] = get_args(Setting)
ERASURE_LEVELS: dict[str, str] = {
    "open": "files are scanned while the store is still open",
    "closed": "files are scanned after close(), so text may linger until then",
    "api": "only the store's answers are judged, and neither its files nor its memory",
}


class Keywords(TypedDict, total=False):
    """What a caller may pass. docs/options.md explains each."""

    profile: Literal["quick", "standard", "thorough"]
    seed: int | None
    level: Level
    known_gaps: Mapping[str, str]
    rejects: tuple[type[Exception], ...]
    erasure: Erasure
    remote: bool
    durable: bool
    atomic_sectors: bool
    clock_slack: float
    ids: SearchStrategy[str]
    values: SearchStrategy[Any]
    episode: Callable[[str], str]
    stored_form: Callable[..., dict[str, Any]]
    writes_to: Collection[str | os.PathLike[str]]
    time_limit: float
    concurrency: Setting | Collection[Setting]
    crashes: bool


@dataclass(frozen=True, kw_only=True)
class Options:
    """`Keywords`, validated and with their defaults."""

    profile: str | None = None
    seed: int | None = None
    level: Level = "all"
    known_gaps: Mapping[str, str] = field(default_factory=dict)
    rejects: tuple[type[Exception], ...] = ()
    erasure: Erasure = "open"
    remote: bool = False
    durable: bool = True
    atomic_sectors: bool = False
    clock_slack: float = 0.0
    ids: SearchStrategy[str] | None = None
    values: SearchStrategy[Any] | None = None
    episode: Callable[[str], str] | None = None
    stored_form: Callable[..., dict[str, Any]] | None = None
    writes_to: tuple[str, ...] = ()
    time_limit: float | None = None
    #: None for what the suite's contract promises.
    concurrency: tuple[Setting, ...] | None = None
    crashes: bool = False

    @property
    def bend_the_contract(self) -> bool:
        """Whether the store is to be given other input, or may give other answers."""
        own = (self.ids, self.values, self.episode, self.stored_form)
        return self.clock_slack > 0 or any(option is not None for option in own)

    def described(self) -> dict[str, str]:
        """The options that differ from their defaults, as text for a report."""
        default = Options()
        return {
            option.name: _describe(getattr(self, option.name))
            for option in fields(self)
            if getattr(self, option.name) != getattr(default, option.name)
        }


def parse_options(given: Mapping[str, Any], properties: Collection[str]) -> Options:
    """Validate `given`, or raise a `UsageError` that names the offender and the fix."""
    __tracebackhide__ = True  # pytest then shows only the line that has the slip.
    parsed = {name: value for name, value in given.items() if value is not None}
    for name in given:
        if name not in _RULES:
            raise UsageError(f"There is no option {name!r}. {did_you_mean(str(name), _RULES)}")
    for name, value in parsed.items():
        is_valid, wanted = _RULES[name]
        if not is_valid(value):
            raise UsageError(f"The option {name} must be {wanted}, not {value!r}.")
    if "profile" in parsed:
        profile_named(parsed["profile"])
    for name, choices in (("erasure", get_args(Erasure)), ("level", get_args(Level))):
        if (choice := parsed.get(name, choices[0])) not in choices:
            raise UsageError(f"There is no {name} {choice!r}. {did_you_mean(choice, choices)}")
    for name, reason in parsed.get("known_gaps", {}).items():
        if name not in properties:
            hint = did_you_mean(str(name), properties)
            raise UsageError(f"known_gaps names {name!r}, which is no property here. {hint}")
        if not isinstance(reason, str) or not reason.strip():
            raise UsageError(f"The known gap {name!r} needs a reason: say why it is accepted.")
    if "concurrency" in parsed:
        chosen = as_tuple(parsed["concurrency"])
        for slip in (it for it in chosen if it not in SETTINGS):
            raise UsageError(f"There is no concurrency {slip!r}. Give one or a list of {SETTINGS}.")
        parsed["concurrency"] = tuple(it for it in SETTINGS if it in chosen)
    parsed["rejects"] = as_tuple(parsed.get("rejects", ()))
    parsed["writes_to"] = tuple(map(os.path.realpath, as_tuple(parsed.get("writes_to", ()))))
    return Options(**parsed)


def make_folders(writes_to: Iterable[str]) -> None:
    """A store could not make them itself, since it may not write to their parents."""
    for folder in writes_to:
        try:
            if not os.path.exists(folder):
                os.makedirs(folder, exist_ok=True)
        except OSError as error:
            raise UsageError(f"writes_to cannot make {folder}: {error.strerror}.") from None


def as_tuple(value: Any) -> tuple[Any, ...]:
    """`(Error)` is an easy slip for `(Error,)`, so one item counts as a tuple of one."""
    return tuple(value) if isinstance(value, tuple | list | set | frozenset) else (value,)


def _describe(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_describe, value))
    return str(getattr(value, "__name__", value))


def _is(kind: Any) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kind)


def _are_errors(value: Any) -> bool:
    return all(isinstance(each, type) and issubclass(each, Exception) for each in as_tuple(value))


def _are_paths(value: Any) -> bool:
    return all(isinstance(each, str | os.PathLike) for each in as_tuple(value))


def _are_texts(value: Any) -> bool:
    return all(isinstance(each, str) for each in as_tuple(value))


def _is_seconds(value: Any) -> bool:
    return isinstance(value, int | float) and 0 <= value < math.inf


_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "profile": (_is(str), "a profile's name"),
    "seed": (_is(int), "an integer"),
    "level": (_is(str), '"all" or "safety"'),
    "known_gaps": (_is(Mapping), 'a dict such as {"property_name": "reason"}'),
    "rejects": (_are_errors, "a tuple of exception classes"),
    "erasure": (_is(str), '"open", "closed" or "api"'),
    "remote": (_is(bool), "True or False"),
    "durable": (_is(bool), "True or False"),
    "crashes": (_is(bool), "True or False"),
    "atomic_sectors": (_is(bool), "True or False"),
    "clock_slack": (_is_seconds, "a number of seconds, zero or more"),
    "ids": (_is(SearchStrategy), "a Hypothesis strategy"),
    "values": (_is(SearchStrategy), "a Hypothesis strategy"),
    "episode": (callable, "a function from a question to its episode"),
    "stored_form": (callable, "a function from a record to what is stored of it"),
    "writes_to": (_are_paths, "a list of folders"),
    "time_limit": (lambda it: _is(int | float)(it) and it > 0, "a number of seconds above zero"),
    "concurrency": (_are_texts, 'some of "threads", "tasks" and "processes"'),
}
