"""Whether a race can have a verdict at all, from its runs in which the calls do not overlap."""

from memory_properties._base.errors import CannotCheck, ServerDown
from memory_properties._engine.options import Setting
from memory_properties.races.calls import LIFE_CYCLE, OPEN
from memory_properties.races.history import History, Made
from memory_properties.races.workers import START_METHOD

_SLIPS = {"AttributeError", "TypeError"}
_MEANT = "\nIf it is meant to raise, say so with .catching(TheError)."
_FORKED = (
    "\nDoes it use a connection or a thread that a fixture or a library already had? The two "
    "processes are forked, and have lost those. See docs/races.md#platforms."
)


def require_the_right_setting(history: History, setting: Setting) -> None:
    outcomes = [it.outcome for it in history.racing if it.outcome and not it.outcome.raised]
    if setting == "threads" and any(it.is_async for it in outcomes):
        raise CannotCheck('The store is async, so its callers are "tasks" and not "threads".')
    if setting == "tasks" and outcomes and not any(it.is_async for it in outcomes):
        raise CannotCheck('The store is not async, so its callers are "threads" and not "tasks".')


def require_a_server(history: History, setting: Setting) -> None:
    for call in history.calls:
        if call.outcome and call.outcome.lost_its_server:
            is_forked = _hint(setting)
            raise _cannot_work(call, setting) if is_forked else ServerDown(call.outcome.error)


def require_a_set_up(history: History, setting: Setting) -> None:
    """A store may also refuse, on purpose, to be opened a second time."""
    for call in [*history.before, *(it for it in history.racing if it.op is OPEN)]:
        if call.outcome is None or call.outcome.raised:
            raise _cannot_work(call, setting)


def require_calls_that_work(alone: list[History], setting: Setting) -> None:
    """A store agrees with itself about a misspelt method too, and that must not be a pass."""
    calls = [call for history in alone for call in history.calls]
    for call in calls:
        is_a_slip = call.outcome is not None and _SLIPS & {*call.outcome.raised}
        always_fails = all(not it.outcome or it.outcome.raised for it in calls if it.op is call.op)
        if always_fails and (call.is_racing or call.op in LIFE_CYCLE or is_a_slip):
            raise _cannot_work(call, setting)


def _cannot_work(call: Made, setting: Setting) -> CannotCheck:
    how = f"raises:\n{call.outcome.error}" if call.outcome else "does not return."
    hint = _hint(setting) + _MEANT * (call.is_racing and call.op not in LIFE_CYCLE)
    return CannotCheck(f"Even with no other call beside it, {call.op.name} {how}{hint}")


def _hint(setting: Setting) -> str:
    return _FORKED * (setting == "processes" and START_METHOD == "fork")
