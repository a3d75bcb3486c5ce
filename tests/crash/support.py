"""Shared by the crash tests."""

import os

import pytest

from memory_properties.crash import strace
from memory_properties.crash.events import Disk, History
from memory_properties.crash.folders import read_disk, scratch
from memory_properties.crash.recorder import Recorder

needs_strace = pytest.mark.skipif(not strace.installed(), reason="needs strace")
both_recorders = pytest.mark.parametrize(
    "method", ["in-process", pytest.param("strace", marks=needs_strace)]
)


def record(write, method="in-process", before=None, fault=None):
    """The history of `write(directory, mark)`, given the durable files `before`, and the disk."""
    start = Disk()
    for node, (name, data) in enumerate((before or {}).items(), 1):
        start.nodes[node], start.entries[0, name] = data, node
    with scratch() as directory:
        recorder = Recorder(method, automatic=False)
        history = recorder.record(
            lambda mark: write(directory, mark), directory, History(start), fault
        )
        return history, read_disk([directory])


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    os.fsync(descriptor)
    os.close(descriptor)


def put(path, data, offset=0):
    """One write, with no truncation and no sync."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT)
    os.pwrite(descriptor, data, offset)
    os.close(descriptor)


def write_through(path, data, offset, appends=False, mode=0):
    """One synced write. Some builds of Python, such as conda-forge's, have only `O_DSYNC`."""
    if hasattr(os, "RWF_DSYNC"):
        descriptor = os.open(path, os.O_WRONLY | mode)
        os.pwritev(descriptor, [data[:1], data[1:]], offset, os.RWF_DSYNC | os.RWF_APPEND * appends)
    else:
        descriptor = os.open(path, os.O_WRONLY | mode | os.O_DSYNC | os.O_APPEND * appends)
        os.pwritev(descriptor, [data[:1], data[1:]], max(offset, 0))
    os.close(descriptor)
