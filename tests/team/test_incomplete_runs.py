"""A report never says more than was checked, and keeps what was found however the run ends."""

import re
import time

import pytest

from memory_properties import key_scoping, rotating_episodes
from memory_properties._engine import watchdog
from team.projects import QUICK, read_report, run
from team.stores import Scoped, adapter, coroutine, reference

pytestmark = pytest.mark.slow

PASSING = "TestLog = rotating_episodes.tests(reference(rotating_episodes))\n"
XDIST = {"plugins": ("memory_katas", "xdist")}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("import no_such_driver", "error"),
        ("import pytest, memory_properties; pytest.importorskip('no_such_driver')", "cannot_check"),
    ],
    ids=["error", "skip"],
)
def test_a_file_that_is_not_collected_is_in_the_report(tmp_path, text, verdict):
    (tmp_path / "test_other.py").write_text(text, encoding="utf-8")
    (tmp_path / "test_unrelated.py").write_text("import pytest; pytest.importorskip('absent')")
    run(tmp_path, "-n1", *QUICK, "--memory-report=r.html", source=PASSING, **XDIST)
    report, classes = read_report(tmp_path)
    assert (report["verdict"], classes["TestLog"]["verdict"]) == (verdict, "pass")
    assert [file["path"] for file in report["uncollected"]] == ["test_other.py"]
    assert "no_such_driver" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("flags", [["-x"], ["-k", "TestLog"], ["-n1", "-k", "TestLog"]], ids=str)
def test_a_class_that_never_ran_is_in_the_report_with_its_commands(tmp_path, flags):
    source = PASSING + "def test_other(): assert False\nTestLater = key_scoping.tests(Scoped)"
    run(tmp_path, *flags, *QUICK, source=source, **XDIST)
    report, classes = read_report(tmp_path)
    assert (report["verdict"], classes["TestLog"]["verdict"]) == ("cannot_check", "pass")
    assert report["finished"] == ("-x" not in flags)
    assert (
        "TestLater::test_any_json" in classes["TestLater"]["by_name"]["any_json_survives"]["again"]
    )


@pytest.mark.parametrize(
    ("end", "flags", "verdict"),
    [
        ("os._exit(9)", [], "cannot_check"),
        ("raise KeyboardInterrupt", [], "cannot_check"),
        ("os._exit(9)", ["-n1", "--max-worker-restart=0"], "error"),
    ],
    ids=["killed", "interrupted", "worker killed"],
)
def test_what_was_found_outlives_the_run(tmp_path, end, flags, verdict):
    source = f"""
        import os

        class Store(Scoped):
            def get(self, caller, key):
                return None

            def forget(self, caller):
                {end}

        TestStore = key_scoping.tests(Store, durable=False)
    """
    run(tmp_path, *flags, "-k", "reads_back or forget", *QUICK, source=source, **XDIST)
    found = read_report(tmp_path)[1]["TestStore"]["by_name"]
    assert 'expected "v"' in found["reads_back_what_was_put"]["detail"]
    assert found["forget_removes_only_its_owner"]["verdict"] == verdict


@pytest.mark.parametrize("conftest", ["", "import no_such_driver"])
def test_a_run_that_dies_before_any_test_leaves_no_old_pass_behind(tmp_path, conftest):
    (tmp_path / "conftest.py").write_text(conftest, encoding="utf-8")
    (tmp_path / "r.json").write_text('{"verdict": "pass"}', encoding="utf-8")
    run(tmp_path, *QUICK, source="import os; os._exit(9)")
    report = read_report(tmp_path)[0]
    assert (report["verdict"], report["finished"]) == ("error", False)


def test_an_interrupted_check_says_what_it_had_found():
    class Store(Scoped):
        def forget(self, caller):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        key_scoping.check(Store, profile="quick", durable=False)
    assert "✓ reads_back_what_was_put" in caught.value.__notes__[0]


def test_pytest_prints_each_cause_once_and_still_counts_every_failure(tmp_path):
    source = """
        def down(*args):
            raise ConnectionRefusedError

        TestDown, TestDownToo = key_scoping.tests(down), rotating_episodes.tests(down)
        TestForgets = key_scoping.tests(Scoped)
    """
    done = run(tmp_path, "-k", "reopening or copied or share", "-rN", *QUICK, source=source)
    assert done.stdout.count("server is down") == done.stdout.count("expected ") == 1
    assert "same reason: values_are_copied, instances_share_nothing" in done.stdout
    assert "8 failed" in done.stdout


def stubborn(call):
    def method(self, *args):
        while args == (0,):
            try:
                time.sleep(60)
            except Exception:
                continue
        return call(self, *args)

    return method


@pytest.mark.parametrize("around", [stubborn, lambda call: coroutine(stubborn(call))])
@pytest.mark.parametrize(("remote", "verdict"), [(False, "fail"), (True, "error")])
def test_a_call_that_hangs_is_ended_by_the_time_limit(around, remote, verdict):
    store, law = adapter(rotating_episodes, around=around), "a_limit_gives_the_latest"
    report = rotating_episodes.check(store, profile="quick", time_limit=1, remote=remote)
    assert report[law].verdict == verdict
    assert "time.sleep(60)\n" in report[law].detail
    assert "did not return within 1 seconds" in report[law].detail


def test_a_slow_check_shows_its_progress(monkeypatch, capfd):
    class Slow(reference(rotating_episodes)):
        def record(self, question):
            while not shown:
                shown.extend(filter(None, [capfd.readouterr().err]))
            super().record(question)

    shown = []
    monkeypatch.setattr(watchdog, "PROGRESS_SECONDS", 0)
    assert rotating_episodes.check(Slow, profile="quick", time_limit=30)
    assert re.search(r"keeps_episodes_in_order: \d+ s, \d+ calls, \d+% of the time", shown[0])
