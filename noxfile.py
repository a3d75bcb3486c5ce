"""The maintainer's entry point. Bare `nox` runs lint, types, tests, katas and package."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
# uv installs no bytecode. Without any, each of the tests' many processes would compile Hypothesis.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
EXTRAS = PROJECT["project"]["optional-dependencies"]
LEAKING_RELEASE = "langgraph-checkpoint-sqlite==3.1.0"
RACING_RELEASE = "openai-agents==0.20.0"
CRASH_KATAS = ["8", "9", "10", "11", "12"]
RUNNING = f"{sys.version_info.major}.{sys.version_info.minor}"
SUPPORTED = nox.project.python_versions(PROJECT)
#: The tests of what reaches into the interpreter: audit hooks, tracers and rewritten asserts.
NEAR_PYTHON = [
    *("crash", "races/test_verdicts.py", "suite/test_guard.py"),
    *("team/test_own_laws.py", "test_first_run.py"),
]
#: The tests of what leans on the details of Hypothesis, pytest and the other dependencies.
NEAR_DEPENDENCIES = [
    *("checkpoints", "dojo/test_commands.py", "dojo/test_watch.py", "policy", "recall"),
    *("suite/test_hypothesis_internals.py", "suite/test_reading_a_failure.py"),
    *("suite/test_walks.py", "team/test_lifecycle.py", "team/test_own_laws.py"),
    *("team/test_plugin.py", "team/test_report_files.py", "test_first_run.py"),
]

nox.options.sessions = ["lint", "types", f"tests-{RUNNING}", "katas", "package"]


def is_present(version: str) -> bool:
    """A version manager can put a `python3.12` on the PATH that does not run."""
    program = shutil.which(f"python{version}")
    return (
        program is not None and not subprocess.run([program, "-V"], capture_output=True).returncode
    )


def group(*names: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(PROJECT, *names)


def pinned(library: str) -> str:
    """The release of `library` that the examples run on, as a requirement."""
    return next(it for it in group("examples") if it.startswith(f"{library}=="))


def run_tests(session: nox.Session, marks: str, paths: list[str]) -> None:
    selection = ["-m", marks, *(f"tests/{path}" for path in paths)]
    session.run("pytest", "-q", "-n", "auto", *selection, *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all code, and check that imports keep to their layers."""
    session.install("-e", ".", *group("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session: nox.Session) -> None:
    """Run strict mypy on the source."""
    session.install("-e", ".[fast,llm]", *group("types"))
    session.run("mypy")


@nox.session(python=sorted({RUNNING, *filter(is_present, SUPPORTED)}))
def tests(session: nox.Session) -> None:
    """Run the tests that are not slow: all on this Python, and a part on the others."""
    session.install("-e", ".[fast,llm]", *group("tests"))
    run_tests(session, "not slow", [] if session.python == RUNNING else NEAR_PYTHON)


@nox.session
def slow(session: nox.Session) -> None:
    """Run the tests that are marked as slow."""
    session.install("-e", ".[fast,llm]", *group("tests"))
    run_tests(session, "slow", [])


@nox.session
def katas(session: nox.Session) -> None:
    """Judge every starter, right solution and wrong solution. Try `-- 6 --seeds 20`."""
    session.install("-e", ".", *group("solutions"))
    session.run("python", "-m", "tools.audit_katas", *session.posargs)


@nox.session
def package(session: nox.Session) -> None:
    """Build the wheel, install it, and solve a kata far from the checkout."""
    session.install("build")
    with tempfile.TemporaryDirectory() as folder:
        session.run("python", "-m", "build", "--outdir", folder, silent=True)
        (wheel,) = Path(folder).glob("*.whl")
        session.install("--force-reinstall", str(wheel))
        test = shutil.copy(ROOT / "tests" / "test_first_run.py", folder)
        with session.chdir(folder):
            session.run("pytest", "-q", test)


@nox.session
def no_strace(session: nox.Session) -> None:
    """Judge the crash katas' solutions in pure Python as most learners do: without strace."""
    session.install("-e", ".")
    audit = ["tools.audit_katas", "--without-strace", *(session.posargs or CRASH_KATAS)]
    session.run("python", "-m", *audit)


@nox.session
def floors(session: nox.Session) -> None:
    """Run a part of the tests with the lowest release of each dependency that is allowed."""
    requirements = [*PROJECT["project"]["dependencies"], *EXTRAS["fast"], *EXTRAS["llm"]]
    lowest = [requirement.replace(">=", "==") for requirement in requirements]
    session.install("-e", ".", *lowest, *group("tests"))
    run_tests(session, "not slow", NEAR_DEPENDENCIES)


@nox.session
def windows(session: nox.Session) -> None:
    """Judge every starter and reference with Windows' CPython, under Wine."""
    session.install("uv")
    audit = ["tools.audit_katas", "--shipped", "--jobs=1", *session.posargs]
    session.run("python", "-m", "tools.wine", str(session.cache_dir / "windows"), *audit)


@nox.session
def examples(session: nox.Session) -> None:
    """Run the conformance files against real libraries and servers, from outside the checkout."""
    session.install("-e", ".", *group("examples"))
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        flags = ["-q", "-n", "auto", "--dist", "loadfile", "--memory-profile", "quick"]
        session.run("pytest", "examples", *flags, "--memory-seed", "0", *session.posargs)
    session.notify("leak", posargs=[])
    session.notify("race", posargs=[])


@nox.session
def backends(session: nox.Session) -> None:
    """Judge the right and the wrong back ends of each framework. Try `-- --seeds 10`."""
    session.install("-e", ".", *group("examples"))
    session.run("python", "-m", "tools.audit_backends", *session.posargs)


@nox.session
def langgraph_kit(session: nox.Session) -> None:
    """Print what LangGraph's own conformance kit says of the same right and wrong savers."""
    session.install("-e", ".", *group("examples"))
    session.run("python", "-m", "tools.langgraph_kit")


@nox.session
def leak(session: nox.Session) -> None:
    """Find LangGraph's published cross-user leak in the release that had it, and not since."""
    fixed = pinned("langgraph-checkpoint-sqlite")
    for release, expected in ((LEAKING_RELEASE, "found"), (fixed, "gone")):
        session.install("-e", ".", release, "orjson")  # 3.1.0 imports it without declaring it.
        session.run("python", "-m", "tools.published_leak", expected, *session.posargs)


@nox.session
def race(session: nox.Session) -> None:
    """Find OpenAI Agents' published compaction races in a release that had them, and not since."""
    fixed = pinned("openai-agents")
    for release, expected in ((RACING_RELEASE, "found"), (fixed, "gone")):
        session.install("-e", ".", release)
        session.run("python", "-m", "tools.published_race", expected)


@nox.session
def own_share(session: nox.Session) -> None:
    """Print how much of a check of a real store is the suite's own time."""
    session.install("-e", ".", *group("examples"))
    session.run("python", "-m", "tools.own_share")


@nox.session
def benchmarks(session: nox.Session) -> None:
    """Measure, and rewrite the figures in docs/. `-- --dir FOLDER` picks the device."""
    session.install("-e", ".[fast]", *group("benchmarks"))
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session
def mutation(session: nox.Session) -> None:
    """Judge mutants of the reference solutions, and rewrite the score in docs/evidence.md."""
    session.install("-e", ".", *group("mutation"))
    session.run("python", "-m", "tools.mutation", *session.posargs)


@nox.session
def generation(session: nox.Session) -> None:
    """Judge the wrong solutions with all pins off, and rewrite that table in docs/evidence.md."""
    session.install("-e", ".")
    session.run("python", "-m", "tools.generation", *session.posargs)


@nox.session
def catches(session: nox.Session) -> None:
    """Print which property catches which wrong solution. Try `-- 6`."""
    session.install("-e", ".", *group("solutions"))
    session.run("python", "-m", "tools.catch_table", *session.posargs)


@nox.session
def docs(session: nox.Session) -> None:
    """Rewrite the property reference and the README's picture, and record the tasks' editions."""
    session.install("-e", ".", *group("tests"))
    session.run("python", "-m", "tools.editions")
    session.run("python", "-m", "tools.properties_page")
    session.run("python", "-m", "tools.watch_picture")
