"""A disk that fails once must not make a reference take its files for missing."""

import builtins
import errno
import io
import os
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from memory_reference import (
    atomic_checkpoints,
    consent_gating,
    event_log,
    fast_checkpoints,
    idempotent_retries,
    key_scoping,
    large_artifacts,
    refused_fields,
    reset,
    retention_expiry,
    schema_migration,
)

ANN = SimpleNamespace(app="app", user="ann", device="phone")


def agree_to(store, name):
    store.hear(name, "value", "preference")
    store.end_session()


def call_tool(journal, name):
    journal.call(name, {}, lambda *_: "first run", lookup=lambda _: "first run")


def recall_tool(journal):
    return [journal.call(name, {}, lambda *_: "ran again") for name in ("old", "older")]


def add_to_state(store, name):
    store.save({**(store.load() or {}), name: "value"})


# For each reference: how to open it, how to add to it, and how to read it.
STORES = {
    "reset": (
        reset.SessionMemory,
        lambda store, name: store.set(name, "value"),
        lambda store: [store.get(name) for name in ("older", "old", "new")],
    ),
    "refused_fields": (
        lambda folder: refused_fields.Notebook(folder, keep=["task"], refuse=[]),
        lambda store, name: store.save({"task": name}),
        lambda store: store.records(),
    ),
    "consent_gating": (
        lambda folder: consent_gating.ConsentMemory(folder, ask=lambda *_: True),
        agree_to,
        lambda store: store.durable(),
    ),
    "key_scoping": (
        key_scoping.ScopedStore,
        lambda store, name: store.put(ANN, name, "value"),
        lambda store: store.keys(ANN),
    ),
    "retention_expiry": (
        lambda folder: retention_expiry.ExpiringStore(folder, clock=lambda: 0),
        lambda store, name: store.put(name, "value", ttl=1),
        lambda store: store.keys(),
    ),
    "atomic_checkpoints": (atomic_checkpoints.Checkpointer, add_to_state, lambda it: it.load()),
    "fast_checkpoints": (fast_checkpoints.Checkpointer, add_to_state, lambda it: it.load()),
    "idempotent_retries": (idempotent_retries.CallJournal, call_tool, recall_tool),
    "schema_migration": (
        lambda folder: schema_migration.StateFile(folder, version=1),
        add_to_state,
        lambda store: store.load(),
    ),
    "event_log": (
        lambda folder: event_log.EventLog(folder, lambda state, event: state | event, 3),
        lambda store, name: store.append({name: "value"}),
        lambda store: (store.state(), store.events()),
    ),
    "large_artifacts": (
        large_artifacts.Workspace,
        lambda store, name: store.save({"last": name}, {name: name.encode(), "logo": b"same"}),
        lambda store: (store.load(), {name: store.read(name) for name in store.names()}),
    ),
}


@contextmanager
def failing_call(number):
    """Give EIO to one stat, open, listing or read. Yields the calls that were made."""
    calls = []

    def unreliable(function):
        def call(*args, **kwargs):
            calls.append(function.__name__)
            if len(calls) == number:
                raise OSError(errno.EIO, "injected")
            return function(*args, **kwargs)

        return call

    @unreliable
    def open_file(*args, real=io.open, **kwargs):
        file = real(*args, **kwargs)
        file.read, file.readlines = unreliable(file.read), unreliable(file.readlines)
        return file

    with pytest.MonkeyPatch.context() as patch:
        for name in ("stat", "lstat", "fstat", "open", "scandir", "listdir", "read", "pread"):
            if hasattr(os, name):
                patch.setattr(os, name, unreliable(getattr(os, name)))
        patch.setattr(io, "open", open_file)
        patch.setattr(builtins, "open", open_file)
        # As from Python 3.14, where these are false on any OSError.
        patch.setattr(Path, "exists", lambda path: os.path.exists(path))
        patch.setattr(Path, "is_file", lambda path: os.path.isfile(path))
        patch.setattr(Path, "is_dir", lambda path: os.path.isdir(path))
        yield calls


@pytest.mark.parametrize("name", STORES)
def test_one_disk_error_loses_nothing_and_is_never_read_as_empty(tmp_path, name):
    open_store, add, read = STORES[name]
    filled = tmp_path / "filled"
    filled.mkdir()
    for entry in ("older", "old"):
        add(open_store(filled), entry)
    before = read(open_store(filled))
    healthy = shutil.copytree(filled, tmp_path / "healthy")
    add(open_store(healthy), "new")
    after = read(open_store(healthy))

    for number in count(1):
        folder, seen = shutil.copytree(filled, tmp_path / str(number)), []
        with failing_call(number) as calls:
            try:
                store = open_store(folder)
                seen.append(read(store))
                add(store, "new")
                seen.append(read(store))
            except OSError as error:
                assert error.errno == errno.EIO
        assert seen == [before, after][: len(seen)], calls
        assert read(open_store(folder)) in ([after] if len(seen) == 2 else [before, after]), calls
        if len(calls) < number:
            break
    assert number > 2 and seen == [before, after]
