"""A race, as data: what is called beforehand, what two actors call at once, and what is read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from memory_properties._base.errors import UsageError

Name = Literal["A", "B"]
NAMES: tuple[Name, Name] = ("A", "B")


def other_than(name: Name) -> Name:
    return "B" if name == "A" else "A"


@dataclass(frozen=True, eq=False)
class Op:
    """A call that is yet to be made. As an argument of a later one, it stands for its answer."""

    #: The name of a method, or a function that is given the store.
    method: str | Callable[[Any], object]
    args: tuple[object, ...] = ()
    kwargs: Mapping[str, object] = field(default_factory=dict)
    view: Callable[[Any], object] | None = None
    caught: tuple[type[Exception], ...] = ()

    def then(self, view: Callable[[Any], object]) -> "Op":
        """The same call, with `view(answer)` for its answer: without its timestamps, say."""
        if not callable(view):
            raise UsageError(f"then() takes a function of the answer, not {view!r:.80}.")
        return replace(self, view=view)

    def catching(self, *errors: type[Exception]) -> "Op":
        """The same call, which is meant to raise one of these. That is then its answer."""
        return replace(self, caught=_exception_classes(errors))

    @property
    def name(self) -> str:
        return self.method if isinstance(self.method, str) else name_of(self.method)

    @property
    def inputs(self) -> list["Op"]:
        return [it for it in (*self.args, *self.kwargs.values()) if isinstance(it, Op)]


def name_of(function: object) -> str:
    name = str(getattr(getattr(function, "func", function), "__name__", ""))  # As of a `partial`.
    return name if name.isidentifier() else "unnamed"


class _Calls:
    """`call.put("k", 1)` describes that call, and does not make it."""

    def __getattr__(self, method: str) -> Callable[..., Op]:
        if method.startswith("__"):  # Such as a tool's question whether this can be copied.
            raise AttributeError(method)
        return lambda *args, **kwargs: Op(method, args, kwargs)


call = _Calls()

#: As the first call of a process, this has it open the store during the race and not before.
OPEN = Op("the constructor")
#: This closes the instance and opens a new one. During the race, only a process can do so.
REOPEN = Op("opening it again")
CLOSE, DESTROY = Op("close()"), Op("destroy()")
LIFE_CYCLE = (OPEN, CLOSE, REOPEN, DESTROY)

OpLike: TypeAlias = Op | Callable[[Any], object]


class Turn(NamedTuple):
    """A call outside the race, and who makes it. Only processes have an instance each."""

    actor: Name
    op: Op


class Race:
    """`a` and `b` overlap. These two, `before` and `after` are each a call or a list of calls.

    - `may_raise`: an error with which a call may give way to one that it overlaps, doing nothing.
    - `preemptions`: how often a run may pause an actor that could go on.
    - `both_ways`: if False, the first to be paused is always A.
    - `ages`: repeat `a` up to so often beforehand, to meet a store's occasional housekeeping.
    - `linger`: try only this: A stays in its callback until B has ended, or waited so many seconds.
    - `may_wait`: if False, B has to end without waiting.
    """

    def __init__(
        self,
        a: OpLike | Sequence[OpLike] = (),
        b: OpLike | Sequence[OpLike] = (),
        *,
        before: OpLike | Turn | Sequence[OpLike | Turn] = (),
        after: OpLike | Sequence[OpLike] = (),
        may_raise: type[Exception] | Sequence[type[Exception]] = (),
        preemptions: int = 2,
        both_ways: bool = True,
        ages: int = 0,
        linger: float = 0,
        may_wait: bool = True,
    ) -> None:
        self.before = [it if isinstance(it, Turn) else Turn("A", _op(it)) for it in _list(before)]
        self.calls: dict[Name, list[Op]] = {"A": [*map(_op, _list(a))], "B": [*map(_op, _list(b))]}
        self.after = [*map(_op, _list(after))]
        self.may_raise = _exception_classes(_list(may_raise))
        self.both_ways = both_ways and self.calls["A"] != self.calls["B"]
        self.preemptions, self.ages = preemptions, ages
        self.linger, self.may_wait = linger, may_wait
        self._validate()

    def __str__(self) -> str:
        return " beside ".join(", ".join(op.name for op in ops) for ops in self.calls.values())

    def but(self, **changes: object) -> Self:
        """A copy with other attributes."""
        other = copy(self)
        vars(other).update(changes)
        return other

    @property
    def ops(self) -> Iterator[Op]:
        yield from (turn.op for turn in self.before)
        yield from (*self.calls["A"], *self.calls["B"], *self.after)

    @property
    def openers(self) -> list[Name]:
        return [name for name in NAMES if self.calls[name][:1] == [OPEN]]

    @property
    def needs_processes(self) -> bool:
        """Only a process has an instance of its own to open or close."""
        return any(op in LIFE_CYCLE for ops in self.calls.values() for op in ops)

    def _validate(self) -> None:
        if self.preemptions not in (0, 1, 2):
            raise UsageError(f"preemptions must be 0, 1 or 2, not {self.preemptions!r}.")
        if not (self.may_wait or self.linger > 0):
            raise UsageError("may_wait=False needs `linger`: the seconds that count as waiting.")
        if self.ages < 0:
            raise UsageError(f"ages must be 0 or more, not {self.ages!r}.")
        if not all(turn.actor in NAMES and isinstance(turn.op, Op) for turn in self.before):
            raise UsageError('A turn is written as Turn("B", call.put("k", 1)).')
        if [*self.ops].count(OPEN) > len(self.openers):
            raise UsageError("OPEN can only be the first call of `a` or `b`.")
        set_up = {turn.op for turn in self.before}
        for op in self.ops:
            if not set_up.issuperset(op.inputs):
                raise UsageError(f"{op.name} takes the answer of a call that is not in `before`.")


def _list(calls: object) -> list[Any]:
    is_several = isinstance(calls, list | tuple) and not isinstance(calls, Turn)
    return [*calls] if is_several else [calls]  # type: ignore[misc]


def _exception_classes(given: Sequence[Any]) -> tuple[type[Exception], ...]:
    if not all(isinstance(it, type) and issubclass(it, Exception) for it in given):
        raise UsageError(f"Errors are named by their exception classes, unlike in {given!r:.80}.")
    return (*given,)


def _op(given: object) -> Op:
    if isinstance(given, Op):
        return given
    if getattr(given, "__module__", None) == __name__:
        raise UsageError("A call needs its brackets, as in call.reset().")
    if not callable(given):
        raise UsageError(
            f'A call is written as call.put("k", 1), or is a function of the store. '
            f"{given!r:.80} is neither. Is it the answer of a call that has been made?"
        )
    return Op(given)
