"""The pytest plugin, in projects of its own."""

import re
import shlex
from textwrap import dedent

import pytest

from team.projects import QUICK, read_report, run

MIXED = """
    class Odd(reference(rotating_episodes)):
        def record(self, question):
            if "\\0" in question:
                raise KeyError
            super().record(question)

        def recent(self, limit=None):
            return super().recent(abs(limit) if limit else None)

    GAPS = {"refuses_negative_numbers": "accepted", "writes_no_file": "long since fixed"}
    TestOdd = rotating_episodes.tests(Odd, known_gaps=GAPS, rejects=(KeyError,), profile="thorough")
    TestPart = rotating_episodes.tests(adapter(rotating_episodes, without=["recent"]))
"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """One run under xdist, with a pass, a failure, a gap, a gap that is fixed, and a skip."""
    folder = tmp_path_factory.mktemp("mixed")
    flags = ["-n2", "-rsx", "--memory-report=r.md", "--memory-report", "r.HTML", *QUICK]
    return folder, run(folder, *flags, source=MIXED, plugins=("memory_katas", "xdist"))


def test_each_verdict_has_its_pytest_outcome(mixed):
    _, done = mixed
    assert re.search(r"2 failed, \d+ passed, \d+ skipped, 1 xfailed", done.stdout), done.stdout
    assert "This known gap now passes" in done.stdout
    assert "has no method 'recent'" in done.stdout
    assert "hypothesis" not in done.stdout


def test_the_report_has_all_that_the_workers_found(mixed):
    folder, _ = mixed
    report, classes = read_report(folder)
    odd = classes["TestOdd"]
    assert (report["format"], report["verdict"], odd["profile"]) == (1, "error", "quick")
    assert {each["seed"] for each in classes.values()} == {report["seed"]}
    assert classes["TestPart"]["verdict"] == "cannot_check"
    assert all(result["law"] and result["examples"] for result in odd["properties"])
    assert "store.recent(0)" in odd["by_name"]["a_limit_gives_the_latest"]["detail"]
    assert odd["by_name"]["refuses_negative_numbers"]["reason"] == "accepted"
    assert odd["options"]["rejects"] == "KeyError"
    assert "secure_delete" in report["environment"]["sqlite"]
    for name in ("r.md", "r.HTML"):
        page = (folder / name).read_text(encoding="utf-8")
        for text in ("store.recent(0)", "Known gaps", "KeyError", "Concurrency is not checked."):
            assert text in page


def test_the_again_line_repeats_the_failure(mixed):
    folder, done = mixed
    result = read_report(folder)[1]["TestOdd"]["by_name"]["a_limit_gives_the_latest"]
    assert f"Again: {result['again']}" in done.stdout
    program, *flags = shlex.split(result["again"])
    again = run(folder, *flags, plugins=())
    assert (program, again.returncode) == ("pytest", 1)
    assert all(line in again.stdout for line in result["detail"].splitlines())
    assert "1 failed in" in again.stdout


def test_a_pass_says_what_it_leaves_out_and_counts_rejections_for_the_class(tmp_path):
    source = """
        from hypothesis import settings

        settings.register_profile("ours", max_examples=1, deadline=1, derandomize=True)
        settings.load_profile("ours")
        OURS, CALLS = repr(settings.default), []

        def counted(call):
            return lambda *args: (CALLS.append(1), call(*args))[1]

        Log = adapter(rotating_episodes, around=counted)
        TestLog = rotating_episodes.tests(Log, rejects=(KeyError,), seed=1)

        def test_settings_are_as_they_were():
            print("calls:", len(CALLS))
            assert repr(settings.default) == OURS
    """
    done = run(tmp_path, "-s", "-Werror", "--memory-seed=0", *QUICK, source=source)
    log = read_report(tmp_path)[1]["TestLog"]
    assert (done.returncode, log["verdict"], log["seed"]) == (0, "pass", 0), done.stdout
    assert log["by_name"]["behaves_like_the_model"]["examples"] > 10
    assert "Concurrency is not checked." in done.stdout
    calls = re.search(r"calls: (\d+)", done.stdout)[1]
    assert f"refused 0 of {calls} calls" in done.stdout


def test_a_policy_has_its_own_caveat_and_none_on_concurrency(tmp_path):
    source = """
        from memory_dojo.catalog import find_kata
        from memory_properties import storage_policy

        TestPolicy = storage_policy.tests(find_kata("storage_policy").reference)
    """
    done = run(tmp_path, *QUICK, source=source)
    [note] = read_report(tmp_path)[1]["TestPolicy"]["notes"]
    assert "whether the policy is wise" in note
    assert done.stdout.count(note) == 1
    assert "Concurrency" not in done.stdout


def test_fixtures_of_any_scope_give_factories_and_their_troubles_are_reported(tmp_path):
    source = """
        from functools import partial

        @pytest.fixture(params=["right", "absent", "down", "instance"])
        def stores(request):
            if request.param == "absent":
                pytest.skip("no server here")
            if request.param == "down":
                raise ConnectionRefusedError("the server did not start")
            return partial(Scoped, server={}) if request.param == "right" else {}

        TestPool = key_scoping.tests(fixture="stores", remote=True)
    """
    run(tmp_path, "-k", "reads_back or reopening", *QUICK, source=source)
    found = {name: it["by_name"] for name, it in read_report(tmp_path)[1].items()}
    results = {name[9:-1]: it["survives_reopening"] for name, it in found.items()}
    assert {name: result["verdict"] for name, result in results.items()} == {
        "right": "pass",
        "absent": "cannot_check",
        "down": "error",
        "instance": "error",
    }
    assert "the server did not start" in results["down"]["detail"]
    assert "must return a factory" in results["instance"]["detail"]
    assert "not selected" in found["TestPool[right]"]["values_are_copied"]["detail"]


@pytest.mark.parametrize(
    ("plugins", "flags", "decorator", "mark"),
    [
        (["asyncio"], ["--asyncio-mode=auto"], "pytest.fixture", "asyncio"),
        (["asyncio", "anyio"], ["--asyncio-mode=strict"], "pytest_asyncio.fixture", "asyncio"),
        (["anyio"], [], "pytest.fixture", "anyio"),
    ],
    ids=["auto", "strict", "anyio"],
)
def test_a_pool_from_an_async_fixture_is_used_in_its_own_loop(
    tmp_path, plugins, flags, decorator, mark
):
    source = f"""
        import asyncio, pytest_asyncio

        Store = adapter(key_scoping, around=coroutine)

        @pytest.fixture
        def anyio_backend():
            return "asyncio"

        @{decorator}
        async def pool({"anyio_backend" if mark == "anyio" else ""}):
            yield asyncio.get_running_loop()

        @pytest.fixture
        def stores(pool):
            async def factory(directory):
                assert asyncio.get_running_loop() is pool
                return Store(directory)

            return factory

        TestPool = key_scoping.tests(fixture="stores")
        TestPlain = key_scoping.tests(Store)

        @pytest.mark.{mark}
        async def test_reopening_of_their_own():
            await asyncio.sleep(0)
    """
    flags = [*flags, "-k", "reads_back or reopening"]
    done = run(tmp_path, *flags, source=source, plugins=["memory_katas", *plugins])
    assert "5 passed" in done.stdout, done.stdout


def test_a_module_that_pytest_compiles_inside_a_call_is_no_escape(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    (tmp_path / "client.py").touch()
    source = """
        pytest.register_assert_rewrite("client")

        def factory(directory):
            import client

            return Scoped(directory)

        TestLazy = key_scoping.tests(factory)
    """
    assert run(tmp_path, "-k", "reads_back", source=source).returncode == 0


@pytest.mark.parametrize(
    ("flag", "said"),
    [
        ("--memory-report=r.txt", "must end in .json, .md or .html"),
        ("--memory-report=nowhere/r.md", "there is no folder"),
        ("--memory-report=folder.json", "it is a folder"),
        ("--memory-profile=quik", "Did you mean 'quick'?"),
    ],
)
def test_a_bad_flag_is_refused_before_any_test_runs(tmp_path, flag, said):
    (tmp_path / "folder.json").mkdir()
    done = run(tmp_path, flag, source="open('ran', 'w')")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert said in done.stderr
    assert not (tmp_path / "ran").exists()


def test_an_unrelated_run_hears_nothing_of_the_plugin(tmp_path):
    source = """
        import sys

        def test_little_is_loaded(pytestconfig):
            assert pytestconfig.pluginmanager.has_plugin("memory_katas")
            assert not {"hypothesis", "memory_properties._engine"} & {*sys.modules}
            assert "asyncio" not in sys.modules or sys.version_info >= (3, 14)  # Its pdb needs it.
    """
    (tmp_path / "test_other.py").write_text(dedent(source), encoding="utf-8")
    done = run(tmp_path)
    assert done.returncode == 0, done.stdout
    assert "memory properties" not in done.stdout


def test_a_run_without_properties_leaves_no_old_pass_behind(tmp_path):
    (tmp_path / "r.json").write_text('{"verdict": "pass"}', encoding="utf-8")
    run(tmp_path, *QUICK)
    assert read_report(tmp_path)[0]["verdict"] == "error"
