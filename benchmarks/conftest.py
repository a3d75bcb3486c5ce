"""Options, and the bridge from interleaved samples to pytest-benchmark."""

import os
import platform
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest
from pytest_benchmark.fixture import BenchmarkFixture

from memory_dojo.bench.device import file_system, memory_warning, scratch_folder

LOAD_AT_START = os.getloadavg()[0]


class Replay:
    """A clock that moves only when told to.

    pytest-benchmark times one test after another, which would give each contender a different
    moment of the machine. So a fixture times them in turns, and each test replays its samples.
    """

    now = 0.0

    @classmethod
    def read(cls) -> float:
        return cls.now

    @classmethod
    def play(cls, samples: Iterator[float]) -> None:
        cls.now += next(samples)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--dir", type=Path, default=Path(), help="A folder on the device to measure.")
    parser.addoption("--effort", type=float, default=1.0, help="Scales the number of rounds.")


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.benchmark(timer=Replay.read))


def pytest_benchmark_update_machine_info(
    config: pytest.Config, machine_info: dict[str, Any]
) -> None:
    directory = config.getoption("dir")
    machine_info["file_system"] = file_system(directory)
    machine_info["memory_backed"] = memory_warning(directory) is not None
    machine_info["load"] = LOAD_AT_START
    machine_info["node"] = platform.system()  # The results may be published.


@pytest.fixture(scope="session")
def disk(pytestconfig: pytest.Config) -> Iterator[Path]:
    """An empty folder on the device under test."""
    with scratch_folder(pytestconfig.getoption("dir")) as folder:
        yield folder


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    if warning := memory_warning(terminalreporter.config.getoption("dir")):
        terminalreporter.write_line(warning, yellow=True)


@pytest.fixture(scope="session")
def rounds(pytestconfig: pytest.Config) -> Callable[[int], int]:
    """Scales a number of rounds by `--effort`."""
    return lambda usual: max(1, round(usual * pytestconfig.getoption("effort")))


@pytest.fixture
def record(benchmark: BenchmarkFixture) -> Callable[..., None]:
    """File samples under a group and a name, with whatever else the report needs of them."""

    def file(group: str, name: str, samples: Sequence[float], **facts: object) -> None:
        benchmark.group = group
        benchmark.extra_info.update(name=name, **facts)
        benchmark.pedantic(Replay.play, (iter(samples),), rounds=len(samples))  # type: ignore[no-untyped-call]

    return file
