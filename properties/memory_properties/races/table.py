"""A failure as a reader sees it: the two actors side by side, and then what is wrong."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby
from textwrap import wrap

from memory_properties._base.display import (
    COLUMNS,
    folded,
    printable,
    show,
    show_alternatives,
    show_call,
)
from memory_properties._engine.options import Setting
from memory_properties.races.calls import CLOSE, LIFE_CYCLE, OPEN, Name, Op, name_of
from memory_properties.races.history import Event, Made, Outcome, Step
from memory_properties.races.referee import Failure
from memory_properties.races.sources import Sources

#: With the rule between them and a report's indent, two of these fill 80 columns.
WIDTH = 36
#: How many lines are shown on either side of a switch, where the reader has to look.
NEAR_A_SWITCH = 3
ACTORS = {"threads": "thread", "tasks": "task", "processes": "process"}


class Table:
    def __init__(self, failure: Failure, setting: Setting, constructor: str) -> None:
        """`constructor` is the call that opens the store, as text."""
        self._history, self._unexplained = failure.run.history, failure.unexplained
        self._setting, self._constructor = setting, constructor
        self._names, self._sources = answer_names(failure), Sources(failure.run.history)
        self._culprit = failure.unexplained and failure.unexplained.call

    def transcript(self) -> list[str]:
        """It ends with the call that is wrong."""
        history = self._history
        lines = folded([*_counted(map(self._in_turn, self._up_to_the_culprit(history.before)))])
        if history.racing and self._culprit not in history.before:
            columns = [*self._columns()]
            lines += [*columns, *self._sources.footnotes(columns)]
        if self._culprit not in (*history.before, *history.racing):
            lines += map(self._in_turn, self._up_to_the_culprit(history.after))
        return lines

    def problem(self) -> str:
        if self._unexplained is None:
            return self._stuck() if self._history.is_stuck else self._waited()
        call, expected = self._unexplained
        assert call.outcome is not None
        mismatch = _mismatch(call.outcome, expected)
        if call in self._history.before or len({it.actor for it in self._history.racing}) < 2:
            return mismatch
        which = f"{call.actor}'s {self._text(call.op)}" if call.is_racing else "this answer"
        if not any(a.overlaps(b) for a, b in combinations(self._history.racing, 2)):
            return f"The calls do not even overlap, and still {which} is wrong:\n{mismatch}"
        return f"No order of the calls explains {which}:\n{mismatch}"

    def _stuck(self) -> str:
        stuck = [call for call in self._history.calls if call.outcome is None]
        if len(stuck) == 2:
            return "Deadlock: A and B both wait, and the checker is holding neither."
        what = self._text(stuck[0].op if stuck else CLOSE)
        return f"Deadlock: {what} does not return, and nobody else is at work."

    def _waited(self) -> str:
        call = self._history.waiting_calls[0]
        return f"{call.actor}'s {self._text(call.op)} waits until the callback has returned."

    def _up_to_the_culprit(self, calls: list[Made]) -> list[Made]:
        return calls[: calls.index(self._culprit) + 1] if self._culprit in calls else calls

    def _in_turn(self, call: Made) -> str:
        op, is_a_process = call.op, self._setting == "processes"
        store = call.actor.lower() if is_a_process else "store"
        if op in LIFE_CYCLE and op is not CLOSE:
            remark = f"  # in process {call.actor}" * is_a_process if op is OPEN else "  # reopened"
            return f"{store} = {self._constructor}{remark}"
        text = f"{store}.{self._text(op)}" if isinstance(op.method, str) else f"{op.name}({store})"
        text = f"{name_of(op.view)}({text})" if op.view else text
        return f"{self._names[op]} = {text}" if op in self._names else text

    def _text(self, op: Op) -> str:
        if op in LIFE_CYCLE:
            return "close()" if op is CLOSE else self._constructor
        args = [self._argument(it) for it in op.args]
        return show_call(op.name, args, {key: self._argument(it) for key, it in op.kwargs.items()})

    def _argument(self, value: object) -> object:
        return self._names[value] if isinstance(value, Op) else value

    def _columns(self) -> Iterator[str]:
        noun = ACTORS[self._setting]
        yield f"{noun + ' A':{WIDTH}}{COLUMNS}{noun} B"
        yield "─" * (WIDTH + 1) + "┼" + "─" * (WIDTH + 1)
        events = _without_second_waits(self._history.events)
        for call, stretch in groupby(events, lambda it: it.call):
            for text in self._cells(call, [event.what for event in stretch]):
                yield _row(call.actor, text)

    def _cells(self, call: Made, happened: Sequence[object]) -> Iterator[str]:
        """For a stretch of one call in which the other actor did not move."""
        begins = isinstance(happened[0], Step) and happened[0].kind == "start"
        ends = happened[-1] == "ends"
        if begins:
            yield from _wrapped(self._text(call.op))
        lines = self._sources.lines(happened)
        near = NEAR_A_SWITCH * (3 if self._history.is_stuck else 1)  # To show who took which lock.
        head = 0 if begins and not ends else near
        tail = 0 if ends and not begins else near - ends
        if len(lines) > head + tail + 1:
            lines[head : len(lines) - tail] = ["   ⋮"]
        yield from map(_cut, lines)
        if ends and (outcome := call.outcome):
            gives = f"raises {outcome.raised[0]}" if outcome.raised else f"→ {show(outcome.value)}"
            yield from _wrapped(gives)
        elif "waits" in happened:
            yield "(waits)"


class Variable:
    """Shown as its name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return self._name


def answer_names(failure: Failure) -> dict[Op, Variable]:
    """For the calls whose answers are given to others. An id may differ from run to run."""
    inputs = dict.fromkeys(it for op in failure.run.race.ops for it in op.inputs)
    return {op: Variable(f"answer_{number}") for number, op in enumerate(inputs, 1)}


def _counted(lines: Iterable[str]) -> Iterator[str]:
    for line, repeats in groupby(lines):
        count = len([*repeats])
        yield from [line] * count if count < 4 else [f"{line}  # {count} times"]


def _without_second_waits(events: list[Event]) -> Iterator[Event]:
    latest: dict[Made, object] = {}
    for event in events:
        if not (event.what == "waits" == latest.get(event.call)):
            yield event
        latest[event.call] = event.what


def _cut(text: str) -> str:
    text = printable(text)
    return text if len(text) <= WIDTH else text[: WIDTH - 1] + "…"


def _wrapped(text: str) -> list[str]:
    return wrap(text, WIDTH, subsequent_indent="  ", max_lines=3, placeholder=" …")


def _row(actor: Name, text: str) -> str:
    left, right = (text, "") if actor == "A" else ("", text)
    return f"{left:{WIDTH}}{COLUMNS}{right}".rstrip()


def _mismatch(got: Outcome, expected: list[Outcome]) -> str:
    if all(not it.raised and it.awaited == got.awaited for it in (got, *expected)):
        return show_alternatives(got.value, [it.value for it in expected])
    with_callbacks = any(it.awaited != got.awaited for it in expected)

    def described(outcome: Outcome) -> str:
        asked = [show_call(name, args, {}) for name, args in outcome.awaited] or ["no callback"]
        end = outcome.raised[0] if outcome.raised else show(outcome.value)
        return f"{', '.join(asked)}, then {end}" if with_callbacks else end

    wanted = " or ".join(dict.fromkeys(map(described, expected)))
    return "\n".join(filter(None, [f"expected {wanted}", f"got      {described(got)}", got.error]))
