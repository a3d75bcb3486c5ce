"""What happened in one run of a race."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from memory_properties._base.values import same
from memory_properties.races.calls import NAMES, Name, Op

#: Whom to pause, in turn, and before which of its steps. The first that it names starts.
Schedule: TypeAlias = Sequence[tuple[Name, int]]


class Line(NamedTuple):
    filename: str
    number: int
    #: Whether it is the user's, and not a library's.
    is_own: bool


class Step(NamedTuple):
    """A point at which an actor can be paused."""

    #: Equal for two visits to the same place.
    place: object
    kind: Literal["start", "line", "return", "call", "io", "released", "await", "callback"]
    line: Line | None = None
    #: The function that is about to be called, if it is a callback or does I/O.
    callee: str = ""
    #: Whether it is deep in a library. Those steps are many, so they are tried last.
    is_fine: bool = False
    #: Whether it is a line that assigns to something which another thread could see.
    stores: bool = False

    @property
    def is_a_landmark(self) -> bool:
        """Whether it is more than one line among many."""
        return self.stores or self.kind not in ("line", "return", "released")


@dataclass
class Outcome:
    value: object = None
    #: If the call raised: the names of the error's class and its bases, and the error as text.
    raised: tuple[str, ...] = ()
    error: str = ""
    lost_its_server: bool = False
    is_async: bool = False
    #: The name and the arguments of each callback that it awaited.
    awaited: list[tuple[str, list[object]]] = field(default_factory=list)

    def matches(self, expected: "Outcome") -> bool:
        is_the_same = self.raised[:1] == expected.raised[:1] and same(self.value, expected.value)
        return is_the_same and self.awaited == expected.awaited


@dataclass(eq=False)
class Made:
    """A call that was made."""

    actor: Name
    op: Op
    #: None if it never returned.
    outcome: Outcome | None = None
    #: On a clock that counts: its start, the start and end of each awaited callback, its end.
    times: list[int] = field(default_factory=list)

    @property
    def is_racing(self) -> bool:
        return bool(self.times)

    def overlaps(self, other: "Made") -> bool:
        return self.times[0] < other.times[-1] and other.times[0] < self.times[-1]


class Event(NamedTuple):
    call: Made
    what: Step | Line | Literal["waits", "ends"]


@dataclass
class History:
    before: list[Made] = field(default_factory=list)
    racing: list[Made] = field(default_factory=list)
    after: list[Made] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    #: Each actor's steps that a schedule can name, and the number of all the steps taken.
    steps: dict[Name, list[Step]] = field(default_factory=lambda: {name: [] for name in NAMES})
    work: int = 0
    #: The most seconds, and the most repeated steps, between two such steps.
    longest_lull: float = 0
    longest_loop: int = 0
    #: How long the checker kept somebody paused.
    seconds_held: float = 0
    #: Whether it was given up, since nobody could go on.
    is_stuck: bool = False

    @property
    def calls(self) -> list[Made]:
        return [*self.before, *self.racing, *self.after]

    @property
    def waiting_calls(self) -> list[Made]:
        return [event.call for event in self.events if event.what == "waits"]
