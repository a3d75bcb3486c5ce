"""The pytest plugin: the `--memory-*` flags, the summary, and the report files.

Every pytest run in the environment loads this module, so it imports next to nothing.
"""

import os
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from memory_properties._base.errors import UsageError
from memory_properties._pytest.gatherer import OUTCOME, PLAN, Gatherer

#: The entry point's name, as `pytest -p` takes it.
NAME = "memory_katas"
#: The attribute that marks a test as ours.
ATTRIBUTE = "memory_property"

#: A descriptor for standard error that pytest does not capture.
TERMINAL = pytest.StashKey[int]()
_SEED = pytest.StashKey[int]()
_COLLECTED = pytest.StashKey[list[pytest.Item]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup(NAME, "memory properties")
    group.addoption(
        "--memory-profile", metavar="NAME", help="The effort: quick, standard or thorough."
    )
    group.addoption("--memory-seed", type=int, metavar="N", help="Repeat the run of this seed.")
    group.addoption(
        "--memory-report",
        action="append",
        default=[],
        metavar="PATH",
        help="Write a report to a .json, .md or .html file. May be given more than once.",
    )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None, None, None]:
    """If a conftest.py fails to import, no session starts. An earlier pass must not stand."""
    try:
        return (yield)
    except Exception:
        with suppress(UsageError):
            asked = early_config.known_args_namespace.memory_report
            paths = [_report_path(early_config, text) for text in asked]
            Gatherer(early_config, paths, seed=0).save()
        raise


def pytest_configure(config: pytest.Config) -> None:
    try:
        if (profile := config.getoption("memory_profile")) is not None:
            from memory_properties._base.profiles import profile_named

            profile_named(profile)
        paths = [_report_path(config, text) for text in config.getoption("memory_report")]
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
    terminal = config.stash[TERMINAL] = os.dup(2)
    config.add_cleanup(lambda: os.close(terminal))
    if not hasattr(config, "workerinput"):  # Under xdist, only the controller hears of every test.
        paths = [] if config.option.collectonly else paths
        config.pluginmanager.register(Gatherer(config, paths, run_seed(config)))


def run_seed(config: pytest.Config) -> int:
    """The seed of the classes that name none. It is the same in every xdist worker."""
    if (given := config.getoption("memory_seed", None)) is not None:
        return int(given)
    drawn = getattr(config, "workerinput", {}).get(NAME, int.from_bytes(os.urandom(4)) % 10**6)
    return config.stash.setdefault(_SEED, drawn)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    node.workerinput[NAME] = run_seed(node.config)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if collected := item.config.stash.get(_COLLECTED, None):
        # The first report carries these, since an xdist controller collects nothing itself.
        setattr(report, PLAN, {it.nodeid: property_of(it).planned(it) for it in collected})
        collected.clear()
    ours = property_of(item)
    if ours is not None and (call.when == "call" or not report.passed):
        setattr(report, OUTCOME, ours.outcome(item, call, report))
    return report


def pytest_itemcollected(item: pytest.Item) -> None:
    """This comes before `-k` and the like have had their say."""
    if property_of(item) is not None:
        item.config.stash.setdefault(_COLLECTED, []).append(item)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if any(getattr(property_of(item), "fixture", None) for item in items):
        from memory_properties._pytest.fixture_loops import FixtureLoops

        FixtureLoops.install(config)


def property_of(item: pytest.Item) -> Any:
    return getattr(getattr(item, "function", None), ATTRIBUTE, None)


def _report_path(config: pytest.Config, text: str) -> Path:
    from memory_properties._pytest.report_files import require_writable

    # Absolute from the start, since a test may change the working directory.
    path = config.invocation_params.dir / os.path.expanduser(text)
    require_writable(path)
    return path
