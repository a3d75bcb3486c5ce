"""The tuned checkpointer: kata 8's contract, and what it promises beyond that."""

import dataclasses
import datetime
import enum
import errno
import math
import os
import shutil
import stat
import struct
import subprocess
import sys
import uuid
from collections import OrderedDict, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from types import SimpleNamespace

import orjson
import ormsgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_dojo.bench.workloads import agent_state
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from memory_properties import atomic_checkpoints
from memory_reference import (
    _checkpoint_file,
    _checkpoint_format,
    _checkpoint_json,
    _checkpoint_values,
    fast_checkpoints,
)
from memory_reference import _checkpoint_patch as patches
from memory_reference._checkpoint_lists import LongLists
from memory_reference.fast_checkpoints import Checkpointer, CheckpointError

FORMAT_1 = Path(__file__).with_name("format_1")
FORMAT_1_STATE = {"step": 3, "text": "é" * 5_000, "values": [None, True, 1, 1.0]}
PAGE = 4096
LARGE = agent_state(64_000)
LONG = agent_state(200_000)["messages"]


@pytest.fixture(params=["with the extra", "without ormsgpack", "without"])
def either_install(request, monkeypatch):
    if request.param != "with the extra":
        monkeypatch.setattr(_checkpoint_values, "HAVE_ORMSGPACK", False)
    if request.param == "without":
        monkeypatch.setattr(_checkpoint_json, "HAVE_ORJSON", False)
        monkeypatch.setattr(_checkpoint_format, "_WRITTEN_WITH", _checkpoint_format.CRC32)


@pytest.fixture(params=["here", "as on Windows"])
def either_system(request, monkeypatch):
    """Windows refuses to rename a file that is open, or to replace one."""

    def replace(source, target, replace=os.replace):
        for path, held in product((source, target), Path("/dev/fd").iterdir()):
            with suppress(FileNotFoundError):
                if held.samefile(path):
                    raise PermissionError(errno.EACCES, "in use")
        replace(source, target)

    if request.param == "as on Windows" and sys.platform != "win32":
        monkeypatch.setattr(_checkpoint_file, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(os, "replace", replace)


@pytest.fixture
def macos(monkeypatch):
    """Notes each sync. F_FULLFSYNC raises `errors[kind]`, if there is one."""
    system = SimpleNamespace(syncs=[], errors={})

    def note(call, descriptor):
        kind = "directory" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"
        system.syncs.append((call, kind))
        if call == "F_FULLFSYNC" and kind in system.errors:
            raise OSError(system.errors[kind], "injected")

    fcntl = SimpleNamespace(F_FULLFSYNC="F_FULLFSYNC", fcntl=lambda it, call: note(call, it))
    monkeypatch.setattr(_checkpoint_file, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(_checkpoint_file, "fcntl", fcntl)
    monkeypatch.setattr(os, "fsync", lambda it: note("fsync", it))
    return system


@pytest.fixture
def file(tmp_path):
    return tmp_path / "state.checkpoint"


@pytest.fixture
def written(monkeypatch):
    """The length of each write."""
    lengths, pwrite = [], os.pwrite
    monkeypatch.setattr(os, "pwrite", lambda *args: lengths.append(len(args[1])) or pwrite(*args))
    return lengths


def without_the_extra(directory, code):
    script = (
        "import sys; sys.modules.update(orjson=None, ormsgpack=None, xxhash=None)\n"
        "from memory_reference.fast_checkpoints import Checkpointer\n"
        f"store = Checkpointer(sys.argv[1]); {code}"
    )
    return subprocess.run([sys.executable, "-c", script, directory], capture_output=True, text=True)


def nested(depth):
    value = []
    for _ in range(depth - 2):
        value = [value]
    return {"v": value}


@pytest.mark.slow
def test_it_passes_kata_8():
    report = run_check(Job("atomic_checkpoints", fast_checkpoints.__file__, seed=0))
    assert report.passed, report


@pytest.mark.slow
def test_patches_pass_the_crash_properties_too(tmp_path):
    """The kata's states are small or differ throughout. Ballast turns their saves into patches."""
    solution = tmp_path / "ballast.py"
    solution.write_text(
        "import random\n"
        "from memory_reference import fast_checkpoints\n"
        "BALLAST = random.Random(0).randbytes(6_000).hex()\n"
        "class Checkpointer(fast_checkpoints.Checkpointer):\n"
        "    def save(self, state):\n"
        "        super().save({'a': BALLAST, 'state': state, 'z': BALLAST[::-1]})\n"
        "    def load(self):\n"
        "        if (found := super().load()) is not None:\n"
        "            assert (found['a'], found['z']) == (BALLAST, BALLAST[::-1])\n"
        "            return found['state']\n"
    )
    only = [atomic_checkpoints.CONSISTENT, atomic_checkpoints.ACKNOWLEDGED]
    only.append("failed_writes_are_never_acknowledged")
    report = run_check(Job("atomic_checkpoints", str(solution), seed=0, only=only))
    assert report.passed, report


@dataclasses.dataclass
class Point:
    x: int


Colour = enum.Enum("Colour", "RED")
CYCLE = []
CYCLE.append(CYCLE)
NOT_JSON = [
    *(float("nan"), float("inf"), float("-inf"), 2**64, -(2**63) - 1, "\ud800", CYCLE),
    *((1, 2), uuid.UUID(int=1), datetime.date(2020, 1, 1), Point(1), Colour.RED, b"x", {1}),
    *({1: "x"}, {None: "x"}, OrderedDict(a=float("nan")), vars(Point(float("nan"))), nested(500)),
    *(bytearray(b"x"), memoryview(b"x"), ormsgpack.Ext(1, b"x"), orjson.Fragment("1")),
    *({"\ud800": 1}, "\ud83d\ude00"),
]


@pytest.mark.parametrize("bad", NOT_JSON, ids=lambda bad: type(bad).__name__)
def test_what_would_not_come_back_as_it_was_is_refused(either_install, tmp_path, file, bad):
    store = Checkpointer(tmp_path)
    store.save({"a": [{"b": None}]})
    before = file.read_bytes()
    with pytest.raises((TypeError, ValueError)):
        store.save({"a": [{"b": bad}]})
    assert file.read_bytes() == before


@pytest.mark.parametrize("bad", NOT_JSON, ids=lambda bad: type(bad).__name__)
@pytest.mark.parametrize("place", ["first", "last", "added", "beside"])
def test_a_long_list_that_is_remembered_hides_nothing(tmp_path, file, bad, place):
    """The lists hold what orjson would make of a tuple and of NaN, so their JSON stays the same."""
    twin = [1, 2] if bad == (1, 2) else None
    state, store = {"messages": [twin, *LONG, twin], "beside": twin}, Checkpointer(tmp_path)
    for _ in range(3):
        store.save(state)
    before = file.read_bytes()
    if place == "beside":
        state["beside"] = bad
    else:
        at = {"first": slice(1), "last": slice(-1, None), "added": slice(10**6, None)}[place]
        state["messages"][at] = [bad]
    for _ in range(2):
        with pytest.raises((TypeError, ValueError)):
            store.save(state)
    assert file.read_bytes() == before


items = st.sampled_from(
    [0, False, 0.0, -0.0, "0", None, [], {}, {"a": 1, "b": 2}, {"b": 2, "a": 1}]
)
places = st.sampled_from([0, 1, 255, 256, 2**16])


@settings(deadline=None, derandomize=True, max_examples=200)
@given(
    st.sampled_from([255, 256, 2**16 - 1]),
    st.lists(st.tuples(st.sampled_from("ab"), places, places, st.lists(items, max_size=2))),
)
def test_long_lists_encode_as_if_nothing_were_remembered(length, edits):
    """Equal values of another type, or in another order, are a change."""
    state, lists = {"a": [0] * length, "between": 1, "b": [{"a": 1, "b": 2}] * 256}, LongLists()
    lists.encode(state)
    for key, start, stop, new in edits:
        state[key][start:stop] = new
        is_long = max(len(state["a"]), len(state["b"])) >= 256
        assert lists.encode(state) == (orjson.dumps(state) if is_long else None)


def test_a_message_that_is_changed_in_place_is_saved(either_install, tmp_path):
    state, store = agent_state(200_000), Checkpointer(tmp_path)
    for at in (0, 0, 100, -1, -1):
        state["messages"][at]["content"] += " and more"
        store.save(state)
        assert store.load() == state


def test_only_the_added_message_is_encoded_again(tmp_path, monkeypatch):
    state, store, encoded = {"messages": [*LONG]}, Checkpointer(tmp_path), []
    store.save(state)
    store.save(state)
    state["messages"].append("new")
    monkeypatch.setattr(
        orjson, "dumps", lambda it, real=orjson.dumps: encoded.append(it) or real(it)
    )
    store.save(state)
    assert [it for it in encoded if isinstance(it, list)] == [["new"]]
    assert store.load() == state


def test_patches_come_back_after_a_run_of_whole_states(tmp_path, written):
    store = Checkpointer(tmp_path)
    for seed in range(5):
        store.save(agent_state(64_000, seed))
    for step in range(9):
        store.save({**LARGE, "step": step})
    assert written[-2:] == [PAGE, PAGE]
    assert store.load() == {**LARGE, "step": 8}


@settings(deadline=None, derandomize=True, max_examples=500)
@given(st.lists(st.floats() | st.integers(-300, 2**63) | st.text(), max_size=4))
def test_the_quick_look_misses_no_float_that_is_not_finite(values):
    """Whatever its sign and payload, and wherever it stands, the very end included."""
    finite = all(math.isfinite(it) for it in values if isinstance(it, float))
    assert finite or not _checkpoint_values.is_surely_plain({"": values})


def test_the_quick_look_settles_an_ordinary_state():
    assert _checkpoint_values.is_surely_plain({**LARGE, "limits": [1.7e308, -1.7e308, -1, 127]})


def test_bytes_that_only_look_like_nan_are_saved(tmp_path):
    state = {"v": [struct.unpack(">d", b"\x3f\xcb\x7f\xf8\0\0\0\0")[0], "and some more"]}
    assert not _checkpoint_values.is_surely_plain(state)
    Checkpointer(tmp_path).save(state)
    assert Checkpointer(tmp_path).load() == state


def test_unchecked_it_converts_what_orjson_does_and_refuses_what_the_kata_names(tmp_path):
    store = Checkpointer(tmp_path, check_values=False)
    store.save({"values": (1, float("nan"))})
    for bad in atomic_checkpoints.NOT_JSON:
        with pytest.raises(TypeError):
            store.save({"bad": bad})
    assert store.load() == {"values": [1, None]}


def test_a_refusal_says_where_the_value_is(either_install, tmp_path):
    with pytest.raises(ValueError, match=r"state\['scores'\]\[2\] is nan"):
        Checkpointer(tmp_path).save({"scores": [1.0, None, float("nan")]})
    with pytest.raises(TypeError, match="must be a dict, not list"):
        Checkpointer(tmp_path).save([])


@pytest.mark.parametrize(
    "state",
    [nested(500), {"n": [2**64 - 1, -(2**63), 1e308, 5e-324, 1e16]}, {"o": OrderedDict(a=1)}],
    ids=["deep", "numbers", "subclass"],
)
def test_states_at_the_limits_come_back(either_install, tmp_path, state):
    Checkpointer(tmp_path).save(state)
    assert Checkpointer(tmp_path).load() == state


class Shelf(dict):
    """The dict underneath stays empty."""

    def __init__(self, **content):
        self.content = content

    def __iter__(self):
        return iter(self.content)

    def __getitem__(self, key):
        return self.content[key]


class ItemsOnly(dict):
    def items(self):
        return [("a", 1)]


class Row(list):
    def __iter__(self):
        return iter([1, Shelf(a=2)])


@dataclasses.dataclass
class Output(dict):
    label: str


class Labelled(int, enum.Enum):
    """Its value is not the int that it is."""

    def __new__(cls, number, label):
        member = int.__new__(cls, number)
        member._value_ = label
        return member

    ONE = 1, "one"


def disguised(value):
    lies = {"__str__": lambda _: "?", "__int__": lambda _: 0, "__float__": lambda _: 0.0}
    return type("Disguised", (type(value),), lies)(value)


REORDERED = OrderedDict(a=1, b=2)
REORDERED.move_to_end("a")
OUTPUT = Output("not an item")
OUTPUT["a"] = 1
Role = enum.Enum("Role", {"USER": "user"}, type=str)
SUBCLASSES = [
    (REORDERED, {"b": 2, "a": 1}),
    (defaultdict(list, a=[]), {"a": []}),
    (Shelf(a=Shelf(b=REORDERED)), {"a": {"b": {"b": 2, "a": 1}}}),
    (ItemsOnly(), {"a": 1}),
    (OUTPUT, {"a": 1}),
    (Row(), [1, {"a": 2}]),
    *((disguised(value), value) for value in ("text", 7, 1.5)),
    ({disguised("key"): 1, Role.USER: 2}, {"key": 1, "user": 2}),
    (Role.USER, "user"),
    (enum.IntFlag("Mode", "READ WRITE")(3), 3),
    (enum.Enum("Ratio", {"HALF": 0.5}, type=float).HALF, 0.5),
    (Labelled.ONE, "one"),
]


@pytest.mark.parametrize("check_values", [True, False])
@pytest.mark.parametrize(("value", "plain"), SUBCLASSES, ids=lambda it: type(it).__name__)
def test_a_subclass_comes_back_as_what_it_stands_for(
    either_install, tmp_path, check_values, value, plain
):
    """As the state itself, inside it, and deeper than orjson goes. A repr shows order and types."""
    store = Checkpointer(tmp_path, check_values=check_values)
    for depth in range(151):
        if depth in (0, 1, 150) and isinstance(plain, dict):
            store.save(value)
            assert repr(store.load()) == repr(plain)
        value, plain = {"v": [value]}, {"v": [plain]}


def test_a_subclass_cannot_hide_what_is_not_json(either_install, tmp_path):
    with pytest.raises(ValueError, match=r"state\['v'\]\['a'\] is nan"):
        Checkpointer(tmp_path).save({"v": Shelf(a=float("nan"))})


def test_unchecked_it_finds_a_subclass_inside_what_orjson_converts(tmp_path):
    slotted = dataclasses.make_dataclass("Slotted", ["x", "_private"], slots=True)
    store = Checkpointer(tmp_path, check_values=False)
    store.save({"v": (Shelf(a=Colour.RED), Point(Row()), slotted(1, 2))})
    assert store.load() == {"v": [{"a": 1}, {"x": [1, {"a": 2}]}, {"x": 1}]}


@settings(deadline=None, derandomize=True)
@given(
    st.integers(0, 99),
    st.lists(st.tuples(st.integers(0, 64_000), st.integers(0, 3_000), st.binary()), max_size=12),
)
def test_a_patch_rebuilds_the_new_bytes(period, edits):
    """Also where the bytes repeat, so that an anchor is found in the wrong place."""
    old = _checkpoint_json.encode(LARGE)
    new = old = (old[:period] * 64_000)[:64_000] if period % 2 else old
    for at, removed, added in edits:
        new = new[:at] + added + new[at + removed :]
    patch = patches.between(old, new)
    assert patch is not None or len(edits) > 1 or period % 2
    if patch is not None:
        assert patches.apply(old, memoryview(patch)) == new


def test_a_step_of_a_conversation_writes_one_page(tmp_path, written):
    """A counter grows a digit at the start, and a message is added near the end."""
    state, store = {**agent_state(1_000_000), "step": 9}, Checkpointer(tmp_path)
    store.save(state)
    written.clear()
    state["step"] += 1
    state["messages"].append({"role": "user", "content": "And tomorrow?"})
    store.save(state)
    assert written == [PAGE]
    assert store.load() == state


def test_a_growing_conversation_is_right_after_every_save(either_install, tmp_path):
    """It passes through patches, both areas and new files."""
    state, store = {"step": 0, "messages": []}, Checkpointer(tmp_path)
    for state["step"], message in enumerate(LARGE["messages"]):
        state["messages"].append(message)
        store.save(state)
        assert Checkpointer(tmp_path).load() == state


def test_the_file_shrinks_after_its_state(tmp_path, file):
    store = Checkpointer(tmp_path)
    store.save({"text": "x" * 2_000_000})
    store.save({})
    assert file.stat().st_size < 50_000
    assert store.load() == {}


@pytest.mark.parametrize("name", ["crc32", "xxh3"])
def test_format_1_still_opens(tmp_path, file, name):
    """Each fixture holds an old chain in one area, and a whole state and patches in the other."""
    shutil.copy(FORMAT_1 / f"{name}.checkpoint", file)
    store = Checkpointer(tmp_path)
    assert store.load() == FORMAT_1_STATE
    store.save({"n": 1})
    assert store.load() == {"n": 1}


def test_a_file_written_without_the_extra_opens_with_it(tmp_path):
    assert not without_the_extra(tmp_path, "store.save({'\\xe9': [1.0]})").returncode
    assert without_the_extra(tmp_path, "assert store.load() == {'\\xe9': [1.0]}").returncode == 0
    assert Checkpointer(tmp_path).load() == {"é": [1.0]}


@pytest.mark.parametrize("call", ["store.load()", "store.save({})"])
def test_a_file_that_needs_xxhash_says_so(tmp_path, file, call):
    shutil.copy(FORMAT_1 / "xxh3.checkpoint", file)
    assert "need xxhash. Install it" in without_the_extra(tmp_path, call).stderr
    assert file.read_bytes() == (FORMAT_1 / "xxh3.checkpoint").read_bytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data[:8] + struct.pack("<I", 2), "has format 2.*Upgrade"),
        (lambda data: data[:12] + b"\2" + data[13:], "damaged: its header"),
        (lambda data: data[:-PAGE], "damaged: it has"),
        (lambda data: data[:20], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: data[:PAGE].ljust(len(data), b"\0"), "damaged: a record"),
    ],
)
def test_an_unreadable_file_is_refused_and_left_alone(tmp_path, file, change, message):
    content = change((FORMAT_1 / "crc32.checkpoint").read_bytes())
    file.write_bytes(content)
    with Checkpointer(tmp_path) as store:
        for call in (store.load, lambda: store.save({})):
            with pytest.raises(CheckpointError, match=message):
                call()
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == content


def test_one_changed_byte_in_a_closed_store_never_gives_an_older_state(tmp_path, file):
    good, errors = (FORMAT_1 / "xxh3.checkpoint").read_bytes(), 0
    for at in (page + offset for page in range(0, len(good), PAGE) for offset in range(0, 64, 8)):
        file.write_bytes(good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :])
        try:
            assert Checkpointer(tmp_path).load() == FORMAT_1_STATE
        except CheckpointError:
            errors += 1
    assert errors


def test_a_missing_directory_is_not_an_empty_store(tmp_path):
    with pytest.raises(NotADirectoryError, match="no directory"):
        Checkpointer(tmp_path / "unmounted")


def test_instances_that_take_turns_lose_no_save(either_system, tmp_path):
    stores = [Checkpointer(tmp_path), Checkpointer(tmp_path)]
    for number in range(6):
        stores[number % 2].save({"n": number})
        assert Checkpointer(tmp_path).load() == {"n": number}
    stores[0].close()
    assert stores[1].load() == {"n": 5}


def test_a_kept_instance_saves_in_place(either_system, tmp_path, file):
    store = Checkpointer(tmp_path)
    store.save(LARGE)
    os.link(file, tmp_path / "first")
    for step in range(200):
        store.save({**LARGE, "step": step})
    assert file.samefile(tmp_path / "first")
    assert store.load() == {**LARGE, "step": 199}


@pytest.mark.parametrize("saves_after", [0, 1, 3])
@pytest.mark.parametrize("backup_size", [1_000, 64_000])
@pytest.mark.parametrize("size", [1_000, 64_000])
def test_a_backup_copied_over_an_open_store_loses_no_later_save(
    either_system, tmp_path, file, size, backup_size, saves_after
):
    """With no later save, closing must leave the backup as it is."""
    with Checkpointer(tmp_path) as store:
        for step in range(9):
            store.save(last := {**agent_state(backup_size), "step": step})
    backup = file.read_bytes()
    with Checkpointer(tmp_path) as store:
        store.save(agent_state(size))
        file.write_bytes(backup)
        for step in range(saves_after):
            store.save(last := {**agent_state(size), "step": step})
            assert Checkpointer(tmp_path).load() == last
    assert Checkpointer(tmp_path).load() == last
    assert saves_after or file.read_bytes() == backup


@pytest.mark.parametrize("change", [lambda data: data[:-1], lambda data: data + b"x"])
def test_no_save_goes_to_an_open_file_that_was_cut_or_extended(
    either_system, tmp_path, file, change
):
    with Checkpointer(tmp_path) as store:
        store.save({"n": 1})
        file.write_bytes(change(file.read_bytes()))
        with pytest.raises(CheckpointError, match=r"damaged.*Close every.*Then restore"):
            store.save({"n": 2})


@pytest.mark.parametrize("overtaken_reads", [1, 5])
def test_a_reader_that_saves_overtake_gets_a_saved_state(tmp_path, monkeypatch, overtaken_reads):
    """The middle of each read is from later than its ends, so both whole records look torn."""
    writer, seeds, saved = Checkpointer(tmp_path), iter(range(2 * overtaken_reads)), []

    def overtaken(path, read=Path.read_bytes):
        before = read(path)
        for seed in islice(seeds, 2):
            writer.save(agent_state(64_000, seed + 1))
            writer.save(last := {**agent_state(64_000, seed + 1), "step": 0})
            saved.append(last)
        return before[: 2 * PAGE] + read(path)[2 * PAGE : -20 * PAGE] + before[-20 * PAGE :]

    writer.save(LARGE)
    monkeypatch.setattr(Path, "read_bytes", overtaken)
    assert Checkpointer(tmp_path).load() == saved[-1]


def test_on_macos_the_file_and_the_directory_get_a_full_sync(tmp_path, macos):
    store = Checkpointer(tmp_path)
    store.save({"n": 1})
    store.save({"n": 2})
    assert macos.syncs == [("F_FULLFSYNC", kind) for kind in ("file", "directory", "file")]


@pytest.mark.parametrize("kind", ["file", "directory"])
@pytest.mark.parametrize("error", [errno.ENOTSUP, errno.ENOTTY, errno.EINVAL])
def test_on_macos_a_file_system_without_full_syncs_gets_fsync(tmp_path, macos, kind, error):
    macos.errors[kind] = error
    Checkpointer(tmp_path).save({"n": 1})
    assert [it for call, it in macos.syncs if call == "fsync"] == [kind]


@pytest.mark.parametrize("kind", ["file", "directory"])
@pytest.mark.parametrize("error", [errno.EIO, errno.ENOSPC])
def test_on_macos_a_failed_full_sync_fails_the_save(tmp_path, macos, kind, error):
    macos.errors[kind] = error
    with pytest.raises(OSError, match="injected"):
        Checkpointer(tmp_path).save({"n": 1})
    assert macos.syncs[-1] == ("F_FULLFSYNC", kind)


@pytest.mark.parametrize("child_saves", [False, True])
def test_a_forked_copy_does_not_write_where_its_parent_has(tmp_path, monkeypatch, child_saves):
    store = Checkpointer(tmp_path)
    store.save(LARGE)
    at_the_fork = dict(vars(store._log))
    store.save({**LARGE, "summary": "from the parent"})
    store.save(last := {**LARGE, "summary": "from the parent", "step": 2})
    vars(store._log).update(at_the_fork)
    monkeypatch.setattr(os, "getpid", lambda: -1)
    if child_saves:
        store.save(last := {**LARGE, "status": "forked"})
    store.close()
    assert Checkpointer(tmp_path).load() == last


def test_threads_may_share_an_instance(tmp_path):
    store = Checkpointer(tmp_path)

    def save_and_load(step):
        store.save({**LARGE, "step": step})
        return {**store.load(), "step": 0}

    with ThreadPoolExecutor(4) as pool:
        assert all(state == LARGE for state in pool.map(save_and_load, range(40)))


@pytest.mark.parametrize("saves_before", [0, 1])
def test_a_signal_handler_may_save_in_the_middle_of_a_save(tmp_path, monkeypatch, saves_before):
    """It stops the program afterwards, as a handler of SIGTERM would."""

    def handler(*args):
        monkeypatch.undo()
        store.save({"stopped": True})
        raise SystemExit

    store = Checkpointer(tmp_path)
    for number in range(saves_before):
        store.save({"n": number})
    monkeypatch.setattr(os, "pwrite", handler)
    with pytest.raises(SystemExit):
        store.save({"n": 2})
    assert Checkpointer(tmp_path).load() == {"stopped": True}


@pytest.mark.parametrize("sandboxed", [False, True])
def test_a_save_after_the_file_was_removed_is_kept(
    either_system, tmp_path, file, monkeypatch, sandboxed
):
    def forbidden(*args, **kwargs):
        raise PermissionError

    if sandboxed:
        monkeypatch.setattr(os, "readlink", forbidden)
    store = Checkpointer(tmp_path)
    store.save({"n": 1})
    file.unlink()
    assert store.load() is None
    store.save({"n": 2})
    assert store.load() == {"n": 2}


def test_a_full_disk_leaves_no_draft_and_no_descriptor(tmp_path, file, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "full")

    descriptors, store = len(os.listdir("/dev/fd")), Checkpointer(tmp_path)
    store.save({"n": 1})
    with monkeypatch.context() as patched, pytest.raises(OSError, match="full"):
        patched.setattr(os, "pwrite", full)
        store.save(LARGE)
    assert list(tmp_path.iterdir()) == [file]
    assert len(os.listdir("/dev/fd")) <= descriptors
    assert store.load() == {"n": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="needs O_DIRECT")
def test_a_device_that_refuses_direct_writes_gets_ordinary_ones(tmp_path, monkeypatch):
    import fcntl

    def picky(descriptor, data, offset, pwrite=os.pwrite):
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_DIRECT:
            raise OSError(errno.EINVAL, "not aligned")
        return pwrite(descriptor, data[:1000], offset)

    monkeypatch.setattr(os, "pwrite", picky)
    Checkpointer(tmp_path).save(LARGE)
    assert Checkpointer(tmp_path).load() == LARGE
