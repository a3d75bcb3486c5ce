"""The storage that is measured: what it is, and the least that a durable write costs on it."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path

from memory_dojo.bench.timing import Task
from memory_dojo.bench.workloads import Workload, compact
from memory_properties import UsageError

FLOOR = "device floor"
MOUNTS = Path("/proc/self/mounts")


@contextmanager
def scratch_folder(directory: Path) -> Iterator[Path]:
    """A new folder inside `directory`, removed afterwards. Nothing else there is touched."""
    try:
        folder = tempfile.TemporaryDirectory(
            prefix="kata-bench-", dir=directory.resolve(), ignore_cleanup_errors=True
        )
    except OSError as error:
        raise UsageError(
            f"Cannot make a folder in {directory}: {error.strerror}. Choose another with --dir."
        ) from None
    with folder as name:
        yield Path(name)


def file_system(directory: Path) -> str | None:
    """Such as "ext4". Known only on Linux."""
    mounted = {}
    with suppress(OSError):
        for line in MOUNTS.read_bytes().splitlines():
            _, point, kind, *_ = os.fsdecode(line).split(" ")
            mounted[Path(point.replace("\\040", " "))] = kind
    real = directory.resolve()
    return next((mounted[path] for path in (real, *real.parents) if path in mounted), None)


def memory_warning(directory: Path) -> str | None:
    if (kind := file_system(directory)) not in ("tmpfs", "ramfs", "devtmpfs"):
        return None
    return (
        f"{directory} is memory-backed ({kind}), where a sync costs nothing, so these times say "
        "nothing about durability. Choose a disk with --dir."
    )


@contextmanager
def floor(directory: Path, workload: Workload) -> Iterator[Task]:
    """One write and one sync of ready bytes, into blocks that the file already has."""
    ready = [compact(state) for state in workload.versions()]
    with (directory / "floor").open("xb", buffering=0) as file:
        descriptor = file.fileno()
        file.write(bytes(max(map(len, ready))))
        os.fsync(descriptor)

        def write(data: bytes) -> None:
            if sys.platform == "linux":
                os.pwrite(descriptor, data, 0)
                os.fdatasync(descriptor)
            else:
                file.seek(0)
                file.write(data)
                os.fsync(descriptor)

        yield Task(write, cycle(ready))
