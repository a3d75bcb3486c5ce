"""What the four suites share, tried on sessions, which need no framework."""

import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import strategies as st

from backends.openai_session_right import FileSession, RowSession
from memory_properties import UsageError, key_scoping
from memory_properties.frameworks import openai_session
from memory_properties.frameworks._releases import Release

SUITE = openai_session.suite
TestFileSession = openai_session.tests(FileSession, profile="quick", seed=0)


def judge(factory, name, **options):
    with SUITE.running(factory, SUITE.options({"profile": "quick", "seed": 0, **options})) as run:
        return run.judge(next(it for it in run.laws if it.name == name))


class InMemory:
    def __init__(self, directory, session_id):
        self.items = []

    def add_items(self, items):
        self.items += items

    def get_items(self, limit=None):
        return self.items[::-1][:limit][::-1]


def names(**options):
    return {law.name for law in SUITE.laws_for(SUITE.options(options))}


def test_more_is_demanded_only_on_request():
    assert names(erasure="closed") - names() == {"deleted_text_is_erased"}
    assert names(concurrency="tasks") - names() == {"safe_between_tasks"}
    crashes = {"a_crash_leaves_no_half_write", "acknowledged_writes_survive"}
    assert names(crashes=True) - names() == crashes
    assert "Not asked for: erasure and crashes." in SUITE.caveat_for(SUITE.options({}))


def test_a_convention_is_advice_unless_it_is_asked_for():
    assert judge(InMemory, "values_are_copied", durable=False).verdict == "advice"
    assert judge(InMemory, "values_are_copied", durable=False, level="all").verdict == "fail"


def test_a_missing_method_is_no_pass():
    result = judge(InMemory, "pop_item_takes_the_latest")
    assert (result.verdict, result.obstacle) == ("cannot_check", "method")


def test_a_method_that_is_not_implemented_is_left_out_with_a_note():
    class Keeping(RowSession):
        async def pop_item(self):
            raise NotImplementedError

    assert judge(Keeping, "pop_item_takes_the_latest").verdict == "cannot_check"
    result = judge(Keeping, "survives_reopening")
    assert (result.verdict, result.without) == ("pass", ["pop_item"])


def test_an_awkward_id_may_be_refused_and_a_plain_one_may_not():
    def strict(directory, session_id):
        if not session_id.replace("-", "").isalnum():
            raise ValueError("no")
        return RowSession(directory, session_id)

    class Refusing(RowSession):
        async def add_items(self, items):
            raise ValueError("no")

    assert judge(strict, "look_alike_ids_stay_apart").verdict == "pass"
    assert judge(Refusing, "items_come_back_in_order").verdict == "fail"


def test_what_has_been_accepted_may_not_be_refused_later():
    class Choking(RowSession):
        async def get_items(self, limit=None):
            self.session_id.encode("ascii")
            return await super().get_items(limit)

    assert judge(Choking, "look_alike_ids_stay_apart").raised == "UnicodeEncodeError"


def test_a_teams_own_ids_are_used():
    def only_uuids(directory, session_id):
        assert len(session_id) == 36
        return RowSession(directory, session_id)

    report = openai_session.check(only_uuids, ids=st.uuids().map(str), profile="quick", seed=0)
    assert report and "refused" not in str(report), report


def test_every_session_is_closed_and_its_factory_ended():
    opened = []

    async def factory(directory, session_id):
        opened.append(session := RowSession(directory, session_id))
        yield session
        opened.remove(session)

    assert judge(factory, "sessions_stay_apart").verdict == "pass" and opened == []


def test_erasure_is_checked_on_request():
    class Archiving(FileSession):
        async def add_items(self, items):
            with self.archive.open("a") as file:
                print(items, file=file)
            await super().add_items(items)

        def __init__(self, directory, session_id):
            super().__init__(directory, session_id)
            self.archive = directory / "archive"

    assert judge(FileSession, "deleted_text_is_erased", erasure="open").verdict == "pass"
    assert "archive" in judge(Archiving, "deleted_text_is_erased", erasure="open").detail


def test_crashes_are_checked_on_request():
    result = judge(FileSession, "acknowledged_writes_survive", crashes=True)
    assert result.verdict == "fail" and "power loss" in result.detail


def test_races_are_checked_on_request():
    class Rewriting(FileSession):
        async def add_items(self, items):
            old = await self.get_items()
            await self.clear_session()
            await super().add_items(old + items)

    result = judge(Rewriting, "safe_between_processes", concurrency="processes")
    assert result.verdict == "fail" and "process A" in result.detail


def test_a_slip_is_named():
    with pytest.raises(UsageError, match=r"from \(directory, session_id\) to your Session"):
        openai_session.tests(lambda directory: None)
    with pytest.raises(UsageError, match=r"This takes \(session_id, directory\)"):
        openai_session.tests(lambda session_id, directory: None)
    for made, said in ((InMemory, "not an instance"), ({}, "a dict, which is no Session")):
        result = judge(lambda *_, made=made: made, "items_come_back_in_order")
        assert result.verdict == "error" and said in result.detail
    with pytest.raises(UsageError, match="no property about crashes"):
        key_scoping.tests(InMemory, crashes=True)


KNOWN = Release("pytest", "0.1", "extra", "pytest", "MonkeyPatch", {"chdir": "path"})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"methods": {"chdir": "path mode"}}, "knows from 0.1: chdir takes no mode"),
        ({"methods": {"chdir": ""}}, "chdir needs path"),
        ({"methods": {"leave": ""}}, "it has no leave"),
        ({"interface": "Gone"}, "Gone in pytest"),
        ({"package": "absent", "module": "absent"}, r"pip install 'memory-katas\[extra\]'"),
    ],
)
def test_a_changed_interface_gets_a_message(change, said):
    assert KNOWN.load() is pytest.MonkeyPatch and "those of pytest 0.1" in KNOWN.caveat
    with pytest.raises(UsageError, match=said):
        replace(KNOWN, **change).load()


def test_importing_a_suite_imports_no_framework():
    code = (
        "from memory_properties.frameworks import "
        "adk_session, langgraph_saver, langgraph_store, openai_session; import sys; "
        "assert not {'langgraph', 'agents', 'google.adk'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
