"""How long a save takes, and what a crash can do to it."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import orjson
import ormsgpack
import pytest

from benchmarks.lineup import ALL_WORKLOADS, BARE, CONTENDERS, STAGES
from memory_dojo.bench.device import FLOOR, floor
from memory_dojo.bench.timing import Task, interleave
from memory_dojo.bench.verdicts import crash_verdict
from memory_dojo.bench.workloads import Workload
from memory_reference import _checkpoint_format, _checkpoint_json, _checkpoint_values

ROUNDS = {"1 KB": 100, "64 KB": 60, "1 MB": 15, "10 MB": 2}
# Traced with strace, and with many syncs to crash at, these would take minutes at `standard`.
ON_SQLITE = ("sqlite3 (WAL, FULL)", "diskcache", "LangGraph SqliteSaver")
ENCODERS = {
    "orjson": (orjson.dumps, orjson.loads),
    "ormsgpack": (ormsgpack.packb, ormsgpack.unpackb),
}
Samples = dict[str, list[float]]


@pytest.fixture(scope="module")
def verdicts() -> dict[str, str]:
    files = [Path(str(import_module(module).__file__)) for _, module in CONTENDERS.values()]
    profiles = ["quick" if name in ON_SQLITE else "standard" for name in CONTENDERS]
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(crash_verdict, files, profiles)
    return {name: verdict.words for name, verdict in zip(CONTENDERS, found, strict=True)}


@pytest.fixture(scope="module", params=ALL_WORKLOADS, ids=str)
def workload(request: pytest.FixtureRequest) -> Workload:
    assert isinstance(request.param, Workload)
    return request.param


@pytest.fixture(scope="module")
def saves(workload: Workload, disk: Path, rounds: Callable[[int], int]) -> Samples:
    versions = workload.versions()
    with tempfile.TemporaryDirectory(dir=disk) as root, ExitStack() as stack:
        tasks = {FLOOR: stack.enter_context(floor(Path(root), workload))}
        bare = stack.enter_context(floor(Path(tempfile.mkdtemp(dir=root)), workload))
        tasks[BARE] = Task(lambda state: bare.call(_checkpoint_json.encode(state)), cycle(versions))
        stores = dict(_stores(root))
        for name, store in stores.items():
            stack.callback(getattr(store, "close", lambda: None))
            tasks[name] = Task(store.save, cycle(versions))
        samples = interleave(tasks, rounds=rounds(ROUNDS[workload.size]))
        for name, store in stores.items():
            last = [next(tasks[name].arguments) for _ in versions][-1]
            assert store.load() == last, f"{name} did not keep its last state"
    # Each keeps the samples of its faster encoder, which come last.
    slowest_first = sorted(samples, key=lambda name: -median(samples[name]))
    return {name.partition(" with ")[0]: samples[name] for name in slowest_first}


def _stores(root: str) -> Iterator[tuple[str, Any]]:
    """One of each of ours, and of the others one for each encoder."""
    for name, (role, module) in CONTENDERS.items():
        open_store = import_module(module).Checkpointer
        if role == "ours":
            yield name, open_store(Path(tempfile.mkdtemp(dir=root)))
            continue
        for encoder, functions in ENCODERS.items():
            store = open_store(Path(tempfile.mkdtemp(dir=root)))
            store.encode, store.decode = functions
            yield f"{name} with {encoder}", store


@pytest.fixture(scope="module")
def stages(workload: Workload, rounds: Callable[[int], int]) -> Samples:
    """The work that the tuned checkpointer does before it writes a whole state."""
    versions = workload.versions()
    encoded = [orjson.dumps(state) for state in versions]
    buffer = memoryview(bytearray(2 * len(encoded[0]) + _checkpoint_format.PAGE))

    def put_record(body: bytes) -> None:
        _checkpoint_format.put_record(buffer, _checkpoint_format.WHOLE, 1, body)

    tasks = (
        Task(_checkpoint_values.is_surely_plain, cycle(versions)),
        Task(orjson.dumps, cycle(versions)),
        Task(put_record, cycle(encoded)),
    )
    return interleave(dict(zip(STAGES, tasks, strict=True)), rounds=rounds(3))


@pytest.mark.parametrize("name", [FLOOR, BARE, *CONTENDERS])
def test_save(
    name: str,
    workload: Workload,
    saves: Samples,
    verdicts: dict[str, str],
    record: Callable[..., None],
) -> None:
    record(str(workload), name, saves[name], verdict=verdicts.get(name))


@pytest.mark.parametrize("stage", STAGES)
def test_stage(
    stage: str, workload: Workload, stages: Samples, record: Callable[..., None]
) -> None:
    record(f"{workload}: stages", stage, stages[stage])
