"""`race_test` finds each kind of race in each setting, and none where there is none."""

import re
from functools import partial

import pytest

from memory_properties.races import (
    OPEN,
    REOPEN,
    CannotCheck,
    Race,
    RaceFailure,
    Turn,
    call,
    idle,
    notebook,
    race_test,
    referee,
    workers,
)
from races import counters as it
from races.counters import TWO_ADDS


def failure(factory, *races, **how):
    with pytest.raises(RaceFailure) as raised:
        race_test(factory, *races, **how)
    return raised.value


@pytest.mark.parametrize(
    ("factory", "setting"),
    [
        (it.Unlocked, "threads"),
        (it.Unlocked, "processes"),
        (it.ThreadLocked, "processes"),
        (it.Awaiting, "tasks"),
        (it.AwaitingInATask, "tasks"),
        (it.InThreads, "tasks"),
        (it.AwaitingLocked, "processes"),
    ],
)
def test_a_lost_update_is_found_alike_each_time_and_can_be_replayed(factory, setting):
    first, second = (failure(factory, TWO_ADDS, concurrency=setting) for _ in range(2))
    assert "expected 2    got 1" in str(first) and len(first.schedule) == 1
    assert str(second) == str(first)
    replayed = failure(factory, TWO_ADDS, concurrency=setting, schedule=first.schedule)
    assert str(replayed) == str(first)


@pytest.mark.parametrize(
    ("factory", "setting"),
    [
        (it.ThreadLocked, "threads"),
        (it.FolderLocked, ("threads", "processes")),
        (it.Spinning, ("threads", "processes")),
        (it.InSqlite, ("threads", "processes")),
        (it.AwaitingLocked, "tasks"),
        (it.LockedInThreads, "tasks"),
    ],
)
def test_a_right_counter_passes(factory, setting):
    summary = race_test(factory, TWO_ADDS.but(preemptions=1), concurrency=setting)
    assert summary.schedules > 3 and summary.left_out == ""


def test_a_processs_own_threads_are_paused_too():
    assert "expected 2    got 1" in str(failure(it.WriterThread, TWO_ADDS, concurrency="processes"))


def test_an_error_that_only_a_race_causes_is_a_failure():
    assert "database is locked" in str(failure(it.Deferred, TWO_ADDS))


def test_another_files_lines_get_a_footnote_and_the_table_fits_80_columns():
    class Wrapped(it.Unlocked):
        def add(self):
            return super().add()

    lines = str(failure(Wrapped, TWO_ADDS)).splitlines()
    assert "¹ races/counters.py" in lines and any("¹ count = self.load()" in it for it in lines)
    assert max(map(len, lines)) <= 80


def test_without_proc_it_finds_the_same(monkeypatch):
    with_proc = failure(it.Deferred, TWO_ADDS).schedule
    monkeypatch.setattr(idle, "CAN_TELL", False)
    monkeypatch.setattr(idle, "_threads", lambda pid: [])
    assert failure(it.Deferred, TWO_ADDS).schedule == with_proc
    assert race_test(it.ThreadLocked, TWO_ADDS.but(preemptions=1)).left_out == ""


def test_spawned_processes_need_an_importable_factory(monkeypatch):
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    assert "got 1" in str(failure(it.ThreadLocked, TWO_ADDS, concurrency="processes"))
    with pytest.raises(CannotCheck, match="importable by name"):
        race_test(lambda directory: it.Unlocked(directory), TWO_ADDS, concurrency="processes")


@pytest.mark.parametrize(
    ("factory", "setting"),
    [(it.TwoLocks, "threads"), (it.TwoAsyncLocks, "tasks"), (it.TwoFolders, "processes")],
)
def test_a_deadlock_is_a_failure(factory, setting):
    race = Race(call.take(0, 1), call.take(1, 0))
    shown = str(failure(factory, race, concurrency=setting, time_limit=0.5))
    assert "Deadlock: A and B both wait" in shown and "(waits)" in shown


def test_some_races_take_two_preemptions():
    class Flags:
        """A sees B's flag only if B has seen A's, and is paused before it lowers its own."""

        def __init__(self, directory):
            self.up = set()

        def a(self):
            self.up.add("a")
            self.up.remove("a")
            return "b" in self.up

        def b(self):
            if "a" in self.up:
                self.up.add("b")
                self.up.remove("b")

    race = Race(call.a(), call.b())
    assert race_test(Flags, race.but(preemptions=1)).schedules > 3
    assert len(failure(Flags, race).schedule) == 2


def test_a_call_that_began_after_another_had_ended_has_to_see_it():
    class Cached(it.FolderLocked):
        seen = None

        def read(self):
            self.seen = super().read() if self.seen is None else self.seen
            return self.seen

        def add(self):
            super().add()
            self.seen = None

    race = Race(call.add(), call.read(), before=Turn("B", call.read()))
    shown = str(failure(Cached, race, concurrency="processes"))
    assert "do not even overlap" in shown and "expected 1    got 0" in shown


def test_constructors_race():
    class Starting(it.FolderLocked):
        def __init__(self, directory):
            super().__init__(directory)
            if not self.path.exists():
                self.path.write_text("")

    race = Race([OPEN, call.add()], [OPEN, call.add()], after=call.read(), preemptions=1)
    assert "Starting(directory)  " in str(failure(Starting, race, concurrency="processes"))
    assert race_test(it.FolderLocked, race, concurrency="processes").schedules > 3


def test_reopen_gives_the_race_an_instance_that_has_yet_to_load():
    class Lazy(it.Unlocked):
        count = None

        def add(self):
            self.read()
            self.count = self.load() + 1
            self.path.write_text("|" * self.count)

        def read(self):
            if self.count is None:
                self.count = 0
                self.count = self.load()
            return self.count

    race = Race(call.read(), call.read(), before=call.add())
    assert race_test(Lazy, race).schedules > 3
    assert "got 0" in str(
        failure(Lazy, Race(call.read(), call.read(), before=[call.add(), REOPEN]))
    )


def test_ages_reach_housekeeping():
    class Tidying(it.ThreadLocked):
        def add(self):
            super().add()
            if (count := self.read()) % 17 == 0:
                self.path.write_text("|" * count)

    assert race_test(Tidying, TWO_ADDS.but(preemptions=1)).schedules > 3
    assert "expected 18    got 17" in str(failure(Tidying, TWO_ADDS.but(ages=30)))


class Refusing(it.ThreadLocked):
    def add(self):
        if not self.lock.acquire(blocking=False):
            self.refuse()
            raise BlockingIOError
        self.path.write_text("|" * (self.load() + 1))
        self.lock.release()

    def refuse(self):
        pass


def test_a_call_may_give_way_only_if_it_does_nothing():
    class Meddling(Refusing):
        def refuse(self):
            self.path.write_text("|" * 5)

    race = Race(call.add(), call.add(), after=call.read(), may_raise=OSError)
    assert "raises BlockingIOError" in str(failure(Refusing, TWO_ADDS))
    assert race_test(Refusing, race).schedules > 3
    assert "expected 1" in str(failure(Meddling, race))


def test_a_time_out_that_the_checker_may_have_caused_is_not_blamed(monkeypatch):
    monkeypatch.setattr(referee, "LONGEST_HOLD", 0)
    with pytest.raises(CannotCheck, match="a time-out may be to blame"):
        race_test(Refusing, TWO_ADDS)


class Tally:
    count = 0

    def add(self):
        self.count += 1

    def read(self):
        return self.count

    def hiccup(self, number):
        return False


@pytest.mark.parametrize(
    ("base", "verdict"), [(it.Unlocked, RaceFailure), (it.ThreadLocked, CannotCheck)]
)
def test_failures_that_do_not_recur_are_no_pass_and_hide_none_that_does(base, verdict):
    to_come = [0, 1, 2]

    class Hiccuping(base):
        def hiccup(self, number):
            return number in to_come and to_come.remove(number) is None

    hiccups = [Race(call.hiccup(number)) for number in to_come]
    with pytest.raises(verdict, match=r"expected 2    got 1|3 runs went wrong"):
        race_test(Hiccuping, *hiccups, TWO_ADDS, model=Tally)


class Connected(it.ThreadLocked):
    """Its connection is lost for good if two calls are ever on it at once."""

    def __init__(self, directory, connection=None):
        super().__init__(directory)
        self.users = [] if connection is None else connection

    def add(self):
        self.users.append(self)
        if len(self.users) > 1:
            raise ConnectionResetError
        self.users.pop()


def test_a_connection_that_a_race_has_broken_is_no_server_that_is_down():
    assert "raises ConnectionResetError" in str(failure(Connected, TWO_ADDS))


def test_a_race_that_breaks_a_fixture_is_no_pass():
    with pytest.raises(CannotCheck, match="Since a run of add beside add"):
        race_test(partial(Connected, connection=[]), TWO_ADDS)


def test_a_model_catches_what_is_wrong_in_every_order():
    class Twice(it.ThreadLocked):
        def read(self):
            return 2 * super().read()

    class Model:
        count = 0

        def add(self):
            self.count += 1

        def read(self):
            return self.count

    assert race_test(Twice, TWO_ADDS).schedules > 3
    assert race_test(it.ThreadLocked, TWO_ADDS, model=Model).schedules > 3
    assert "expected 2    got 4" in str(failure(Twice, TWO_ADDS, model=Model))


def test_the_notebook_is_one_for_both_processes_and_new_in_each_run():
    class Once(it.Unlocked):
        def send(self, effect):
            if not self.path.exists():
                effect()
                self.path.touch()

    send = call.send(lambda: notebook.write("sent"))
    race = Race(send, send, after=lambda store: notebook.read())
    shown = str(failure(Once, race, concurrency="processes"))
    assert 'expected ["sent"]    got ["sent", "sent"]' in shown


def test_a_search_that_runs_out_of_budget_says_so(caplog):
    summary = race_test(it.ThreadLocked, TWO_ADDS, effort=0.001)
    assert re.search(r"allowed for \d of \d\d schedules with one pause", summary.left_out)
    assert summary.left_out in caplog.text
