"""Tears inside a sector, and the option that rules them out."""

import json
import os
import zlib
from inspect import getsource

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crash.support import needs_strace, put, sync
from memory_dojo.bench.verdicts import crash_verdict
from memory_properties import atomic_checkpoints
from memory_properties._engine.options import parse_options
from memory_properties.crash import CrashFailure, crash_test
from memory_properties.crash.events import Disk, Write
from memory_properties.crash.tears import NEEDS_A_TORN_SECTOR, SECTOR, WHOLE_SECTORS, tears


def sectors(data):
    return [data[at : at + SECTOR].ljust(SECTOR, b"\0") for at in range(0, 8 * SECTOR, SECTOR)]


@given(st.integers(0, 1500), st.integers(0, 1500), st.integers(1, 1500), st.booleans())
def test_a_tear_says_truly_whether_it_splits_a_sector(size, offset, length, atomic):
    old, write = b"o" * size, Write(1, offset, b"n" * length)
    disk = Disk({1: old})
    new = disk.after([write]).data(1)
    found = tears(write, old[offset : offset + length], atomic_sectors=atomic)
    for tear in found:
        each = zip(*map(sectors, (disk.after([tear.part]).data(1), old, new)), strict=True)
        assert tear.inside_a_sector == any(torn not in whole for torn, *whole in each)
        assert not (atomic and tear.inside_a_sector)
    assert found or offset // SECTOR == (offset + length - 1) // SECTOR


def overwrite(size, *, syncs=True, **options):
    def write(directory, promise):
        put(directory / "f", b"n" * size)
        if syncs:
            sync(directory / "f")
        promise("saved")

    def check(directory, promises):
        return set((directory / "f").read_bytes()) in [set(b"n"), *[set(b"o")] * (not promises)]

    return crash_test(write, check, setup=lambda d: put(d / "f", b"o" * size), **options)


@needs_strace
def test_crash_test_says_when_only_a_torn_sector_breaks_the_code():
    with pytest.raises(CrashFailure, match="512-byte sector") as failure:
        overwrite(100)
    assert NEEDS_A_TORN_SECTOR in str(failure.value)
    assert overwrite(100, atomic_sectors=True).states > 1


@needs_strace
@pytest.mark.parametrize("options", [{}, {"atomic_sectors": True}])
@pytest.mark.parametrize(("size", "syncs"), [(2000, True), (100, False)])
def test_other_failures_stay_and_blame_no_sector(size, syncs, options):
    with pytest.raises(CrashFailure) as failure:
        overwrite(size, syncs=syncs, **options)
    assert "sector" not in str(failure.value)


class Pointer:
    """Like LMDB: new data goes to spare room, and a few bytes that point at it are overwritten."""

    def __init__(self, directory):
        self.directory = directory

    def save(self, state):
        data = json.dumps(state).encode()
        name = b"%08x" % zlib.crc32(data)
        self.replace(name.decode(), data)
        if (self.directory / "head").exists():
            put(self.directory / "head", name)
            sync(self.directory / "head")
        else:
            self.replace("head", name)

    def replace(self, name, data):
        (self.directory / "draft").write_bytes(data)
        sync(self.directory / "draft")
        os.replace(self.directory / "draft", self.directory / name)
        sync(self.directory)

    def load(self):
        if (head := self.directory / "head").exists():
            return json.loads((self.directory / head.read_text()).read_bytes())


class AbortingPointer(Pointer):
    """LMDB does not raise on a torn pointer. It takes the process down."""

    def load(self):
        try:
            return super().load()
        except FileNotFoundError:
            os.abort()


@needs_strace
def test_a_team_may_assume_atomic_sectors():
    suite = atomic_checkpoints.suite

    def judge(**given):
        options = parse_options({"profile": "quick", "seed": 0, **given}, suite.laws)
        with suite.running(Pointer, options) as run:
            return run.judge(suite.laws[atomic_checkpoints.CONSISTENT])

    strict, lenient = judge(), judge(atomic_sectors=True)
    assert (strict.verdict, strict.notes) == ("fail", [NEEDS_A_TORN_SECTOR])
    assert "in the middle of a 512-byte sector" in strict.detail
    assert (lenient.verdict, lenient.notes) == ("pass", [WHOLE_SECTORS])


@needs_strace
@pytest.mark.parametrize("store", [Pointer, AbortingPointer])
def test_the_bench_labels_such_a_store(tmp_path, store):
    helpers = "".join(map(getsource, (put, sync, Pointer, AbortingPointer)))
    source = f"import json, os, zlib\n{helpers}Checkpointer = {store.__name__}"
    (tmp_path / "store.py").write_text(source)
    assert crash_verdict(tmp_path / "store.py").words == "safe if sectors are atomic"
