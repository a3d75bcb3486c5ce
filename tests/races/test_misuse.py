"""What cannot be judged is never a pass, and a slip is named."""

import re
import uuid

import pytest

from memory_properties import UsageError
from memory_properties.races import OPEN, CannotCheck, Race, call, race_test
from races import counters as it
from races.counters import TWO_ADDS


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda: Race(call.add, call.add()), 'written as call.put("k", 1)'),
        (lambda: Race(None, call.add()), "None is neither"),
        (lambda: Race(call.add(), call.add(), preemptions=3), "0, 1 or 2"),
        (lambda: Race(call.add(), call.add(), may_raise="KeyError"), "exception classes"),
        (lambda: Race(call.add(), call.add(), may_wait=False), "needs `linger`"),
        (lambda: Race([call.add(), OPEN], call.add()), "only be the first call"),
        (lambda: Race(call.drop(call.add()), call.add()), "not in `before`"),
        (lambda: race_test(it.Unlocked), "at least one Race"),
        (lambda: race_test(it.Unlocked, [TWO_ADDS]), "at least one Race"),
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


def test_a_view_leaves_out_what_varies():
    add = call.add().then(len)
    assert race_test(WithIds, Race(add, add, after=call.read())).schedules > 3
