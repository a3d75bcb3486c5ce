"""Telling apart the errors that are no counterexample: declared rejections, and a lost server."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field, is_dataclass

_PLAIN = re.compile("[a-z0-9]+")
SAMPLES = 3


@dataclass
class Rejections:
    """How many of a run's calls the store turned down through `rejects`."""

    calls: int = 0
    rejected: int = 0
    samples: list[str] = field(default_factory=list)
    #: Calls that an empty store was seen to reject too.
    confirmed: set[str] = field(default_factory=set)

    def add(self, call: str) -> None:
        self.rejected += 1
        self._keep_shortest([call])

    def include(self, other: "Rejections") -> None:
        self.calls += other.calls
        self.rejected += other.rejected
        self._keep_shortest(other.samples)

    def _keep_shortest(self, calls: list[str]) -> None:
        self.samples = sorted({*self.samples, *calls}, key=lambda it: (len(it), it))[:SAMPLES]

    def __str__(self) -> str:
        share = self.rejected / max(self.calls, 1)
        text = f"The store refused {self.rejected} of {self.calls} calls ({share:.0%}) by `rejects`"
        return f"{text}, such as {'; '.join(self.samples)}." if self.samples else f"{text}."


def are_plain(args: Sequence[object], annotations: Sequence[object]) -> bool:
    """Whether a call is so ordinary that rejecting it would leave nothing worth testing."""
    return all(
        _is_plain(arg) or (annotation in (int, float) and _is_whole(arg))
        for arg, annotation in zip(args, annotations, strict=False)
    )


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


def is_lost_connection(error: BaseException) -> bool:
    """Clients share no error class for this, but they do share their words for it."""
    for cause in _causes(error):
        names = {kind.__name__ for kind in type(cause).__mro__}
        if names & {"ConnectionError", "ConnectError", "ConnectionFailure", "ConnectTimeout"}:
            return True
        from_a_client = names & {"OperationalError", "InterfaceError", "TimeoutError"}
        if (
            from_a_client
            and type(cause).__module__ != "sqlite3"
            and "connect" in str(cause).lower()
        ):
            return True
    return False


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):  # A chain can be made to loop.
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__
