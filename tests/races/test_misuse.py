"""What cannot be judged is never a pass, and a slip is named."""

import re
import uuid

import pytest

from memory_properties import UsageError
from memory_properties.races import (
    OPEN,
    REOPEN,
    CannotCheck,
    Race,
    RaceFailure,
    Turn,
    call,
    race_test,
)
from races import counters as it
from races.counters import TWO_ADDS


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda: Race(call.add, call.add()), "needs its brackets"),
        (lambda: Race(None, call.add()), "None is neither"),
        (lambda: Race(call.add(), call.add(), preemptions=3), "0, 1 or 2"),
        (lambda: Race(call.add(), call.add(), may_raise="KeyError"), "exception classes"),
        (lambda: Race(call.add(), call.add(), may_wait=False), "needs `linger`"),
        (lambda: Race([call.add(), OPEN], call.add()), "only be the first call"),
        (lambda: Race(call.drop(call.add()), call.add()), "not in `before`"),
        (lambda: race_test(it.Unlocked), "pass each Race"),
        (lambda: race_test(it.Unlocked, [TWO_ADDS]), "an argument of its own"),
        (lambda: race_test(it.Unlocked, Race([], [])), "pass each Race"),
        (lambda: race_test(it.Unlocked, TWO_ADDS, model=it.Unlocked), "takes no argument"),
        (lambda: race_test(it.Unlocked, TWO_ADDS, schedule=("A", 2)), "a list like"),
        (lambda: race_test(it.Unlocked, TWO_ADDS, effort="thorough"), "above 0"),
        (lambda: race_test(it.Unlocked, Race(REOPEN, call.add())), 'concurrency="processes"'),
        (lambda: Race(call.add(), ages=-1), "0 or more"),
        (lambda: Race(call.add(), before=Turn("C", call.add())), "A turn is written"),
        (lambda: call.read().then("id"), "a function of the answer"),
        (lambda: race_test({}, TWO_ADDS), "a function from a directory"),
        (lambda: race_test(it.Unlocked, TWO_ADDS, concurrency="thread"), "threads"),
        (lambda: race_test(it.Unlocked, TWO_ADDS, effort=0), "above 0"),
        (lambda: race_test(it.Unlocked, Race(OPEN, call.add())), 'concurrency="processes"'),
    ],
)
def test_a_slip_is_named(slip, said):
    with pytest.raises(UsageError, match=re.escape(said)):
        slip()


class WithIds(it.ThreadLocked):
    def add(self):
        super().add()
        return uuid.uuid4().hex


class ServerIsDown(it.Unlocked):
    def add(self):
        raise ConnectionRefusedError("nobody is listening")


class OneAtATime(it.Unlocked):
    def __init__(self, directory):
        super().__init__(directory)
        (directory / "owner").touch(exist_ok=False)

    def close(self):
        (self.directory / "owner").unlink()


@pytest.mark.parametrize(
    ("factory", "race", "setting", "said"),
    [
        (it.Unlocked, Race(call.ad(), call.add()), "threads", "no attribute 'ad'"),
        (it.Unlocked, Race(call.add(), call.read(), after=call.red()), "threads", "'red'"),
        (it.Unlocked, Race(call.add(), call.add(), before=call.add(1)), "threads", "TypeError"),
        (lambda: None, TWO_ADDS, "processes", "TypeError"),
        (it.Unlocked, TWO_ADDS, "tasks", "not async"),
        (it.Awaiting, TWO_ADDS, "threads", "is async"),
        (WithIds, TWO_ADDS, "threads", ".then(view)"),
        (ServerIsDown, TWO_ADDS, "threads", "cannot be reached"),
        (ServerIsDown, TWO_ADDS, "processes", "nobody is listening"),
        (OneAtATime, Race(OPEN, OPEN), "processes", "the constructor raises"),
    ],
)
def test_there_is_no_verdict(factory, race, setting, said):
    with pytest.raises(CannotCheck, match=re.escape(said)):
        race_test(factory, race, concurrency=setting)


def test_a_pass_that_shows_little_says_so():
    assert "Every answer was None" in race_test(it.Unlocked, Race(call.add(), call.add())).left_out
    assert "Only the schedule" in race_test(it.Unlocked, TWO_ADDS, schedule=[("A", 400)]).left_out


def test_a_call_can_be_meant_to_raise():
    class Refusing(it.ThreadLocked):
        def refuse(self):
            count = self.load()
            self.path.write_text("|" * count)
            raise KeyError

    with pytest.raises(CannotCheck, match="catching"):
        race_test(Refusing, Race(call.refuse(), call.add(), after=call.read()))
    with pytest.raises(RaceFailure, match="<raised KeyError>"):
        race_test(Refusing, Race(call.refuse().catching(KeyError), call.add(), after=call.read()))


def test_a_view_leaves_out_what_varies():
    add = call.add().then(len)
    assert race_test(WithIds, Race(add, add, after=call.read())).schedules > 3
