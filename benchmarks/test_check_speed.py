"""How long a learner waits for `kata check`, against the least that any Hypothesis run takes."""

import compileall
import json
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import memory_dojo
import memory_properties
import memory_reference
from benchmarks.lineup import BASELINE, HELP
from memory_dojo.catalog import Kata, all_katas

KATA_COMMAND = ("-m", "memory_dojo")
TRIVIAL = """
from hypothesis import given, settings, strategies as st

@settings(database=None)
@given(st.integers())
def holds(number):
    assert number == number

holds()
"""
Run = dict[str, Any]


def python(*arguments: object, cwd: Path) -> Run:
    launcher = [sys.executable, "-P", str(Path(__file__).with_name("launch.py"))]
    command = [*launcher, sys.executable, *map(str, arguments)]
    run: Run = json.loads(subprocess.check_output(command, cwd=cwd))
    return run


@pytest.fixture(scope="module", autouse=True)
def _compiled_bytecode() -> None:
    """As pip leaves it. uv does not, and then compiling would be half of the baseline."""
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2, workers=0)
    for package in (memory_dojo, memory_properties, memory_reference):
        compileall.compile_dir(package.__path__[0], quiet=2)


@pytest.fixture(scope="module", params=all_katas(), ids=lambda kata: kata.name)
def kata(request: pytest.FixtureRequest) -> Kata:
    assert isinstance(request.param, Kata)
    return request.param


@pytest.fixture(scope="module")
def runs(
    kata: Kata, tmp_path_factory: pytest.TempPathFactory, rounds: Callable[[int], int]
) -> dict[str, list[Run]]:
    """The baseline is run beside each kata, so that both see the same machine."""
    check = (*KATA_COMMAND, "check", kata.name, "--solution")
    cwd = tmp_path_factory.mktemp("cwd")
    found: dict[str, list[Run]] = {BASELINE: [], "reference": [], "starter": []}
    for seed in range(rounds(9)):
        for name, file, status in (("reference", kata.reference, 0), ("starter", kata.starter, 1)):
            run = python(*check, file, "--seed", seed, cwd=cwd)
            assert run["status"] == status, run["out"] + run["err"]
            found[name].append(run)
        found[BASELINE].append(python("-c", TRIVIAL, cwd=cwd))
        assert found[BASELINE][-1]["status"] == 0
    return found


@pytest.mark.parametrize("name", [BASELINE, "reference", "starter"])
def test_check(
    name: str, kata: Kata, runs: dict[str, list[Run]], record: Callable[..., None]
) -> None:
    seconds, peak = [run["seconds"] for run in runs[name]], max(run["peak"] for run in runs[name])
    record(f"check {kata.name}", name, seconds, kata=kata.name, number=kata.number, peak=peak)


def test_help(tmp_path: Path, rounds: Callable[[int], int], record: Callable[..., None]) -> None:
    traced = python("-X", "importtime", *KATA_COMMAND, "--help", cwd=tmp_path)
    imported = {line.rpartition("|")[2].strip() for line in traced["err"].splitlines()}
    assert "typer" in imported
    seconds = [python(*KATA_COMMAND, "--help", cwd=tmp_path)["seconds"] for _ in range(rounds(5))]
    record(HELP, HELP, seconds, imports_hypothesis="hypothesis" in imported)
