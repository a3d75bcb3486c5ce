"""Telling apart the errors that are no counterexample: declared rejections, and a lost server."""

import errno
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, is_dataclass
from traceback import walk_tb
from typing import Any

from memory_properties._base.ownership import is_ours, module_of

_PLAIN = re.compile("[a-z0-9]+")
SAMPLES = 3
_LOST = {"ConnectionError", "ConnectError", "ConnectionFailure", "ConnectTimeout", "gaierror"}
_UNREACHABLE = (errno.EHOSTUNREACH, errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL)


@dataclass
class Rejections:
    """How many of a run's calls the store turned down."""

    calls: int = 0
    rejected: int = 0
    #: Those of them that only the safety level excuses.
    unlisted: int = 0
    samples: list[str] = field(default_factory=list)
    #: Calls that an empty store was seen to reject too.
    confirmed: set[str] = field(default_factory=set)

    def add(self, call: str) -> None:
        self.rejected += 1
        self._keep_shortest([call])

    def include(self, other: "Rejections") -> None:
        self.calls += other.calls
        self.rejected += other.rejected
        self.unlisted += other.unlisted
        self._keep_shortest(other.samples)

    def _keep_shortest(self, calls: list[str]) -> None:
        self.samples = sorted({*self.samples, *calls}, key=lambda it: (len(it), it))[:SAMPLES]

    def __str__(self) -> str:
        share = self.rejected / max(self.calls, 1)
        text = f"The store refused {self.rejected} of {self.calls} calls ({share:.1%}) "
        text += "as the safety level allows" if self.unlisted else "by `rejects`"
        return f"{text}, such as {'; '.join(self.samples)}." if self.samples else f"{text}."


def are_plain(args: Sequence[object], annotations: Iterable[object]) -> bool:
    """Whether a call is so ordinary that rejecting it would leave nothing worth testing."""
    return all(
        _is_plain(arg) or (annotation in (int, float) and _is_whole(arg))
        for arg, annotation in zip(args, annotations, strict=False)
    )


def are_ordinary(args: Sequence[object], annotations: Iterable[object]) -> bool:
    """The same for the safety level. There any error may be a refusal, so small numbers and bytes
    count too, or a `save` that always raises would pass. A limit on length is the store's choice.
    """

    def is_ordinary(value: object, may_be_a_number: bool) -> bool:
        if isinstance(value, dict | list):
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            return bool(value) and all(it == 0 or is_ordinary(it, True) for it in parts)
        text = value.decode("latin-1") if isinstance(value, bytes) else value
        is_short_and_plain = _is_plain(text) and are_ordinary_ids([text])
        return is_short_and_plain or (may_be_a_number and _is_whole(value))

    pairs = zip(args, annotations, strict=False)
    return all(is_ordinary(arg, annotation in (int, float)) for arg, annotation in pairs)


def are_plain_rules(args: Iterable[object]) -> bool:
    """The same for a constructor's arguments, which are numbers and collections of names."""

    def is_plain(arg: object) -> bool:
        if isinstance(arg, Collection) and not isinstance(arg, str):
            inner = arg.values() if isinstance(arg, Mapping) else ()
            return bool(arg) and are_plain_rules([*arg, *inner])
        return isinstance(arg, bool) or _is_whole(arg) or _is_plain(arg)

    return all(map(is_plain, args))


def are_ordinary_ids(args: Sequence[Any]) -> bool:
    """Whether all the text in a call, a caller's fields included, is plain and short."""
    parts = [part for arg in args for part in (astuple(arg) if is_dataclass(type(arg)) else [arg])]
    return all(_is_plain_text(it) and len(it) < 40 for it in parts if isinstance(it, str))


def _is_whole(number: object) -> bool:
    return isinstance(number, int | float) and 0 < number <= 3600 and number % 1 == 0


def _is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return bool(value) and all(_is_plain_text(it) for pair in value.items() for it in pair)
    if is_dataclass(value) and not isinstance(value, type):
        return all(map(_is_plain_text, astuple(value)))
    return callable(value) or _is_plain_text(value)


def _is_plain_text(value: object) -> bool:
    return isinstance(value, str) and _PLAIN.fullmatch(value) is not None


def is_lost_connection(error: BaseException, older: BaseException | None, *, remote: bool) -> bool:
    """Clients share no error class for this, but they do share their words for it.

    `older` was being handled before the store was called, so it is not among the causes.
    """
    for cause in _causes(error):
        if cause is older or _is_from_a_callback(cause):
            return False
        names = {kind.__name__ for kind in type(cause).__mro__}
        if names & _LOST or (isinstance(cause, OSError) and cause.errno in _UNREACHABLE):
            return True
        if isinstance(cause, BaseExceptionGroup):
            return all(is_lost_connection(each, older, remote=remote) for each in cause.exceptions)
        # Without a server, a timeout is a lock that the store itself has not released.
        if remote and names & {"TimeoutError", "TimeoutException", "PoolTimeout"}:
            return True
        from_a_client = names & {"OperationalError", "InterfaceError", "TimeoutError"}
        words = str(cause).lower()
        if from_a_client and type(cause).__module__ != "sqlite3" and "connect" in words:
            return True
        if "OSError" in names and "connect call failed" in words:  # asyncio, for several addresses.
            return True
    return False


def _is_from_a_callback(error: BaseException) -> bool:
    """A tool that the suite hands to the store may time out on purpose."""
    modules = [module_of(frame) for frame, _ in walk_tb(error.__traceback__)]
    return bool(modules) and is_ours(modules[-1])


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):  # A chain can be made to loop.
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__
