"""What an order of calls should give, according to a model or to the store itself."""

from collections.abc import Callable, Coroutine, Generator
from contextlib import suppress
from functools import partial, wraps
from inspect import isawaitable, iscoroutinefunction
from types import coroutine as awaitable_generator
from typing import Any

from memory_properties._base.errors import CannotCheck
from memory_properties._base.values import copied
from memory_properties.races.arena import Arena
from memory_properties.races.calls import CLOSE, LIFE_CYCLE, OPEN, Op
from memory_properties.races.fairness import require_a_server
from memory_properties.races.history import History, Made, Outcome
from memory_properties.races.host import Target, note_error, start
from memory_properties.races.orders import Oracle, Order
from memory_properties.races.plans import one_at_a_time

UNSTEADY = (
    "{name} gives different answers even when the same calls are made one at a time. Leave out "
    "what varies, such as ids, times or an order, with .then(view). Or do its stores share data?"
)


def itself(arena: Arena, *, twice: bool = False) -> Oracle:
    """One instance, given the calls one at a time. With `twice`, it has to agree with itself."""
    known: dict[tuple[Op, ...], list[Outcome]] = {}

    def run(ops: tuple[Op, ...]) -> list[Outcome]:
        history = arena.run(one_at_a_time(ops))
        outcomes = [it.outcome for it in history.after if it.outcome]
        require_a_server(history, arena.setting)
        if len(outcomes) < len(ops):
            names = ", ".join(op.name for op in ops[: len(history.after)])
            raise CannotCheck(f"Even one at a time, these calls do not get through: {names}.")
        return outcomes

    def outcomes(history: History, order: Order) -> dict[Made, Outcome]:
        calls = [*history.before, *order, *history.after]
        compared = [it for it in calls if it.op not in (OPEN, CLOSE)]
        ops = tuple(it.op for it in compared)
        if ops not in known:
            known[ops] = run(ops)
        expected = dict.fromkeys(calls, Outcome()) | dict(zip(compared, known[ops], strict=True))
        for call in history.before:  # Its answer may be an id of the store's own choice.
            del expected[call]
        for call, again in zip(compared, run(ops), strict=True) if twice else ():
            if call in expected and not again.matches(expected[call]):
                raise CannotCheck(UNSTEADY.format(name=call.op.name))
        return expected

    return Oracle(outcomes, splits_calls=False)


def modelled(model: Callable[[], object], target: Target) -> Oracle:
    """`model()` is like a store. Other calls can come in only while one awaits a callback."""

    def outcomes(history: History, order: Order) -> dict[Made, Outcome]:
        calls = [*history.before, *order, *history.after]
        expected = {call: Outcome() for call in calls}
        store, answers = model(), dict[Op, object]()

        async def perform(call: Made) -> None:
            outcome = expected[call]
            try:
                answer = start(call.op, store, answers, partial(_with_a_gap, outcome=outcome))
                answer = await answer if isawaitable(answer) else answer
                outcome.value = answers[call.op] = target.kept(call.op, answer)
            except BaseException as error:
                note_error(outcome, call.op, error)

        running = {call: perform(call) for call in expected if call.op not in LIFE_CYCLE}
        last = {call: position for position, call in enumerate(calls)}
        for position, call in enumerate(calls):
            if call in running and _advance(running[call], to_its_end=position == last[call]):
                del running[call]
        return expected

    return Oracle(outcomes, splits_calls=True)


def _advance(work: Coroutine[Any, Any, None], *, to_its_end: bool) -> bool:
    """Run it up to its next gap, and say whether it has ended."""
    with suppress(StopIteration):
        work.send(None)
        while to_its_end:
            work.send(None)
        return False
    return True


def _with_a_gap(callback: Callable[..., Any], outcome: Outcome) -> Callable[..., Any]:
    @wraps(callback)
    async def awaited(*args: object, **kwargs: object) -> object:
        outcome.awaited.append((callback.__name__, copied(list(args))))
        await _gap()
        return await callback(*args, **kwargs)

    return awaited if iscoroutinefunction(callback) else callback


@awaitable_generator
def _gap() -> Generator[None, None, None]:
    yield
