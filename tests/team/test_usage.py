"""Wrong calls are answered with what was meant, at run time and by a type checker."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

from memory_properties import UsageError, key_scoping
from team.stores import Scoped


@pytest.mark.parametrize("call", [key_scoping.check, key_scoping.tests])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"known_gap": {}}, "Did you mean 'known_gaps'"),
        ({"known_gaps": {"refuses_empty_owner": "x"}}, "Did you mean 'refuses_an_empty_owner'"),
        ({"known_gaps": {"test_values_are_copied": "x"}}, "Did you mean 'values_are_copied'"),
        ({"known_gaps": {"values_are_copied": " "}}, "needs a reason"),
        ({"known_gaps": ["values_are_copied"]}, "must be a dict"),
        ({"erasure": "close"}, "Did you mean 'closed'"),
        ({"profile": "fast"}, "Choose from: quick, standard, thorough"),
        ({"rejects": (KeyError(),)}, "exception classes"),
        ({"ids": ["a"]}, "a Hypothesis strategy"),
        ({"remote": "yes"}, "True or False"),
        ({"clock_slack": -1}, "zero or more"),
    ],
)
def test_a_wrong_option_is_refused_at_once(call, options, said):
    with pytest.raises(UsageError, match=said):
        call(Scoped, **options)


@pytest.mark.parametrize(
    ("ids", "said"),
    [
        (st.integers(0, 3), "must give text"),
        (st.just(""), "not empty"),
        (st.nothing(), "no example"),
    ],
)
def test_ids_that_cannot_serve_are_refused(ids, said):
    with pytest.raises(UsageError, match=said):
        key_scoping.check(Scoped, ids=ids)


def test_tests_wants_exactly_one_way_to_make_a_store():
    for args, options in [((), {}), ((Scoped,), {"fixture": "store"})]:
        with pytest.raises(UsageError, match="either a factory or fixture"):
            key_scoping.tests(*args, **options)
    with pytest.raises(UsageError, match="not an instance"):
        key_scoping.tests(Scoped(Path("somewhere")))


SOLUTION = """
from contextlib import asynccontextmanager
from pathlib import Path
from memory_reference import reset

HERE = Path(__file__).parent / "data"

class Invalid(Exception):
    pass

class Store(reset.SessionMemory):
    async def set(self, name, value):
        if "\\0" in name:
            raise Invalid
        super().set(name, value)

    def recent(self):
        return super().recent()[-4:]

@asynccontextmanager
async def SessionMemory(directory):
    (HERE / directory.name).mkdir(parents=True, exist_ok=True)
    yield Store(HERE / directory.name)
"""


def kata_check(tmp_path, options):
    (tmp_path / "store.py").write_text(f"{SOLUTION}\nOPTIONS = {options}\n", encoding="utf-8")
    command = [sys.executable, "-m", "memory_dojo", "check", "reset", "--solution", "store.py"]
    done = subprocess.run([*command, "--json"], cwd=tmp_path, capture_output=True, timeout=100)
    return done.returncode, json.loads(done.stdout)


@pytest.mark.slow
def test_a_solution_file_gives_its_options_in_a_dict(tmp_path):
    gaps = {"recent_gives_the_last_five": "four are enough"}
    options = f"dict(rejects=(Invalid,), writes_to=[HERE], known_gaps={gaps}, seed=5)"
    status, report = kata_check(tmp_path, options)
    assert (status, report["verdict"], report["seed"]) == (0, "pass", 5), report
    assert "by `rejects`, such as set(" in str(report["notes"])


def test_a_misspelt_option_in_a_solution_file_is_an_error(tmp_path):
    status, report = kata_check(tmp_path, {"durabel": False})
    assert status == 2
    assert "Did you mean 'durable'" in report["error"]


TYPED = """
from pathlib import Path
from hypothesis import strategies as st
from memory_properties import Report, key_scoping, refused_fields, rotating_episodes
from memory_properties import Json
from memory_properties.key_scoping import Caller

class Store:
    def __init__(self, directory: Path) -> None: ...
    async def put(self, caller: Caller, key: str, value: Json) -> None: ...

TestStore = key_scoping.tests(Store, rejects=(KeyError,), erasure="closed", ids=st.text())
TestPool = refused_fields.tests(fixture="pool", stored_form=lambda record: record, remote=True)
report: Report = rotating_episodes.check(Store, episode=str.upper, writes_to=[Path("a"), "b"])
examples: int = report["writes_no_file"].examples
key_scoping.tests(Store, known_gap={})  # wrong
key_scoping.check(Store, erasure="close")  # wrong
key_scoping.check(Store, fixture="pool")  # wrong
"""


@pytest.mark.slow
def test_a_type_checker_accepts_a_teams_code_and_sees_its_slips(tmp_path):
    (tmp_path / "team.py").write_text(TYPED, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "team.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    flagged = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    wrong = {number for number, line in enumerate(TYPED.split("\n"), 1) if "# wrong" in line}
    assert flagged == wrong, said
