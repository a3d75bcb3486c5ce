"""What strace sees and the model cannot replay gives no verdict, even if the file is replaced."""

import ctypes
import mmap
import multiprocessing
import os
import socket
import threading

import pytest

from crash.support import both_recorders, needs_strace, put, record
from memory_properties.crash import CannotRecord, strace
from memory_properties.crash.processes import Process
from memory_properties.crash.strace_log import read_calls
from memory_properties.crash.unmodelled import Unmodelled

pytestmark = needs_strace
KEEP_SIZE, PUNCH_HOLE = 1, 2


def c(name, *args):
    function = getattr(ctypes.CDLL(None), name)
    function.restype = ctypes.c_long if name == "mmap" else ctypes.c_int
    result = function(*map(ctypes.c_long, args))
    assert result != -1
    return result


def punches_a_hole(d, file):
    c("fallocate", file, KEEP_SIZE | PUNCH_HOLE, 0, 2)


def splices(d, file):
    source, sink = os.pipe()
    os.write(sink, b"x")
    os.splice(source, file, 1)


def unlocks_a_mapping(d, file):
    address = c("mmap", 0, 3, mmap.PROT_READ, mmap.MAP_SHARED, file, 0)
    c("mprotect", address, 3, mmap.PROT_READ | mmap.PROT_WRITE)
    ctypes.memset(address, 0, 1)
    c("munmap", address, 3)


def writes_through_a_passed_descriptor(d, file):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        socket.send_fds(ours, [b"."], [file])
        os.write(socket.recv_fds(theirs, 1, 1)[1][0], b"x")


def makes_a_node(d, file):
    os.mknod(d / "node")
    os.unlink(d / "node")


def writes_more_than_is_logged(d, file):
    os.write(file, bytes(2000))


def recorded(change, method="strace"):
    def write(d, _):
        with open(d / "f", "r+b") as file:
            change(d, file.fileno())
        put(d / "draft", b"new")
        os.replace(d / "draft", d / "f")

    return record(write, method, {"f": b"old"})[0].live().files()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (punches_a_hole, "calls fallocate on f"),
        (splices, "calls splice on f"),
        (unlocks_a_mapping, "maps f into memory"),
        (writes_through_a_passed_descriptor, "changes f through a descriptor"),
        (makes_a_node, "calls mknod"),
        (writes_more_than_is_logged, "2,000 bytes in one call"),
    ],
)
def test_a_change_that_is_not_modelled_is_refused(change, said, monkeypatch):
    monkeypatch.setattr(strace, "_LONGEST_WRITE", 1000)
    with pytest.raises(CannotRecord, match=said):
        recorded(change)


@pytest.mark.parametrize(
    ("line", "refused"),
    [
        ("ioctl(3<{file}>, BTRFS_IOC_CLONE or FICLONE, 4) = 0", True),
        ("ioctl(3<{other}>, BTRFS_IOC_CLONE or FICLONE, 4<{file}>) = 0", False),
        ("ioctl(3<{file}>, FS_IOC_GETFLAGS, [0]) = 0", False),
        ("fallocate(3<{file}>, FALLOC_FL_ZERO_RANGE, 0, 1) = 0", True),
        ("fallocate(3<{file}>, FALLOC_FL_COLLAPSE_RANGE, 0, 4096) = 0", True),
        (
            "io_submit(0x7f, 1, [{{aio_lio_opcode=IOCB_CMD_PWRITE, aio_fildes=3<{file}>}}]) = 1",
            True,
        ),
        ("io_uring_enter(5<{other}>, 1, 0, 0, NULL, 8) = 1", True),
        ('fsetxattr(3<{file}>, "{attribute}", "", 0, 0) = 0', True),
        ('setxattr("{file}", "{attribute}", "\\x00", 1, 0) = 0', True),
        ('setxattr("{file}", "{other}", "", 0, 0) = 0', False),
    ],
)
def test_calls_that_not_every_file_system_offers(line, refused, tmp_path):
    names = {"file": b"/store/f", "other": b"/elsewhere", "attribute": b"user.state"}
    in_hex = {key: "".join(f"\\x{byte:02x}" for byte in name) for key, name in names.items()}
    (tmp_path / "log").write_text("1 " + line.format(**in_hex))
    (call,) = read_calls(tmp_path / "log")
    doubt = Unmodelled(lambda path: path.startswith("/store/")).doubt(call, Process("/"))
    assert (doubt is not None) == refused


@both_recorders
def test_their_harmless_relatives_are_recorded(method):
    def harmless(d, file):
        os.posix_fallocate(file, 0, 10)
        os.set_inheritable(file, True)
        mmap.mmap(file, 0, access=mmap.ACCESS_READ).close()
        multiprocessing.Value("i", 0)

    assert recorded(harmless, method) == {"f": b"new"}


def test_thousands_of_threads_do_not_stall_the_tracer():
    def start_threads(d, file):
        for _ in range(2_500):
            thread = threading.Thread(target=int)
            thread.start()
            thread.join()

    assert recorded(start_threads) == {"f": b"new"}


def test_a_log_that_was_cut_short_is_refused(monkeypatch):
    monkeypatch.setattr(strace, "read_calls", lambda log: read_calls(log)[:3])
    with pytest.raises(CannotRecord, match="ends early"):
        recorded(lambda d, file: None)
