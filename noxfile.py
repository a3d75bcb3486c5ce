"""The maintainer's entry point. Bare `nox` runs lint, types, tests, katas and package."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
LEAKING_RELEASE = "langgraph-checkpoint-sqlite==3.1.0"


def is_present(version: str) -> bool:
    """A version manager can put a `python3.12` on the PATH that does not run."""
    if version == f"{sys.version_info.major}.{sys.version_info.minor}":
        return True
    program = shutil.which(f"python{version}")
    return (
        program is not None and not subprocess.run([program, "-V"], capture_output=True).returncode
    )


PYTHONS = [version for version in nox.project.python_versions(PROJECT) if is_present(version)]


def group(*names: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(PROJECT, *names)


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all code."""
    session.install(*group("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")


@nox.session
def types(session: nox.Session) -> None:
    """Run strict mypy on the source."""
    session.install("-e", ".[fast,llm]", *group("types"))
    session.run("mypy")


@nox.session(python=PYTHONS or None)
def tests(session: nox.Session) -> None:
    """Run the tests. Those marked slow run on the first Python only."""
    session.install("-e", ".[fast,llm]", *group("tests"))
    selection = ["-m", "not slow"] if session.python in PYTHONS[1:] else []
    session.run("pytest", "-q", "-n", "auto", *selection, *session.posargs)


@nox.session
def katas(session: nox.Session) -> None:
    """Judge every starter, right solution and wrong solution. Try `-- 6 --seeds 20`."""
    session.install("-e", ".")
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
