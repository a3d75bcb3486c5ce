"""Erasure levels, servers, their clocks, further folders, and stores that forget on close."""

import errno
import json
import os
import socket
import sqlite3
from functools import partial
from pathlib import Path

import pytest

from memory_properties import (
    atomic_checkpoints,
    consent_gating,
    idempotent_retries,
    key_scoping,
    refused_fields,
    reset,
    retention_expiry,
)
from team.stores import Scoped, Session, adapter, judge, named, reference

pytestmark = pytest.mark.slow

ERASES, HOLDS = "reset_erases_the_files", "holds_nothing_after_reset"


def journalled(kata, *, tidy):
    """Writes every call to a journal, which `close` removes if it is `tidy`."""

    def noting(call):
        def method(self, *args):
            with self.journal.open("a", encoding="utf-8") as journal:
                print(ascii(args), file=journal)
            return call(self, *args)

        return method

    class Store(adapter(kata, around=noting)):
        def __init__(self, directory, *args):
            super().__init__(directory / "data", *args)
            (directory / "data").mkdir(exist_ok=True)
            self.journal = directory / "journal"

        def close(self):
            if tidy:
                self.journal.unlink(missing_ok=True)

    return Store


@pytest.mark.parametrize(
    ("level", "tidy", "verdict"),
    [
        ("open", True, "fail"),
        ("closed", True, "pass"),
        ("closed", False, "fail"),
        ("api", False, "pass"),
    ],
)
@pytest.mark.parametrize(
    ("kata", "law"), [(reset, ERASES), (retention_expiry, "purge_erases_the_files")]
)
def test_the_erasure_level_decides_and_is_reported(kata, law, level, tidy, verdict):
    report = judge(kata, journalled(kata, tidy=tidy), law, erasure=level)
    assert report.verdict == verdict
    assert f'Erasure level "{level}"' in str(report)


def test_closing_to_scan_also_ends_the_session():
    store = reference(consent_gating)
    assert consent_gating.check(store, erasure="closed", profile="quick", seed=1)


def test_an_unreadable_store_is_not_passed_until_the_level_says_so():
    def scrambled(value):
        return json.loads(json.dumps(value).replace("zq", "z-q"))

    class Notebook(reference(refused_fields)):
        def save(self, record):
            super().save(scrambled(record))

        def records(self):
            return json.loads(json.dumps(super().records()).replace("z-q", "zq"))

    law = "never_stores_refused_fields"
    assert judge(refused_fields, Notebook, law).verdict == "cannot_check"
    assert judge(refused_fields, Notebook, law, erasure="api").verdict == "pass"


def test_what_other_examples_left_on_the_server_is_not_blamed():
    factory = partial(Session, {})
    for _ in range(2):
        assert judge(reset, factory, "behaves_like_the_model", ERASES, HOLDS, remote=True)


def test_text_left_on_the_server_is_found_in_every_run():
    class SoftDeletes(Session):
        def reset(self):
            self.server.setdefault("trash", []).append(dict(self.data))
            super().reset()

    factory = partial(SoftDeletes, {})
    for _ in range(2):
        assert "raw_bytes()" in judge(reset, factory, ERASES, remote=True).failures[0].detail


def test_a_server_that_cannot_be_seen_is_a_missing_method():
    store = type("Store", (Session,), {"raw_bytes": None})
    result = judge(reset, partial(store, {}), ERASES, remote=True)[ERASES]
    assert (result.verdict, result.obstacle) == ("cannot_check", "method")


def test_a_remote_store_is_neither_crashed_nor_damaged():
    server = {}

    class Saver:
        def __init__(self, directory):
            self.name = directory.name

        def save(self, state):
            server[self.name] = json.dumps(state)

        def load(self):
            return json.loads(server.get(self.name, "null"))

    report = judge(atomic_checkpoints, Saver, remote=True)
    assert report.verdict == "cannot_check"
    assert {"acknowledged_saves_survive", "damage_is_not_emptiness"} <= named(
        report, report.verdict
    )


def test_a_server_that_is_down_is_an_error_whatever_is_excused():
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))

        def factory(directory):
            socket.create_connection(nobody_listens.getsockname())

        gaps = {"survives_reopening": "accepted"}
        report = judge(key_scoping, factory, rejects=(OSError,), known_gaps=gaps)
    assert {result.verdict for result in report.properties} == {"error"}
    assert "server is down" in report.properties[0].detail


@pytest.mark.parametrize(
    ("error", "verdict"),
    [
        (TimeoutError("timed out"), "error"),
        (OSError(errno.EHOSTUNREACH, "No route to host"), "error"),
        (ExceptionGroup("in a task group", [ConnectionResetError()]), "error"),
        (type("OperationalError", (Exception,), {})("the connection is closed"), "error"),
        (sqlite3.OperationalError("cannot connect"), "fail"),
        (KeyError("connection"), "fail"),
    ],
)
def test_a_server_that_goes_away_is_told_from_a_bug(error, verdict):
    class Store(Scoped):
        def keys(self, caller):
            raise error

    assert judge(key_scoping, Store, "reads_back_what_was_put", remote=True).verdict == verdict


def test_a_tool_that_times_out_on_purpose_is_no_lost_server():
    store, law = reference(idempotent_retries), "doubt_is_settled_or_reported"
    assert judge(idempotent_retries, store, law, remote=True)


@pytest.mark.parametrize(
    ("late", "slack", "verdict"), [(2, 0, "fail"), (2, 3, "pass"), (-2, 3, "pass"), (5, 3, "fail")]
)
def test_a_servers_clock_follows_advance_within_the_slack(late, slack, verdict):
    now = {}

    class Store(reference(retention_expiry)):
        def __init__(self, directory, clock):
            self.name, self.suites_clock = directory.name, clock
            super().__init__(directory, lambda: now.setdefault(self.name, clock()))

        def put(self, key, value, ttl):
            super().put(key, value, max(ttl + late, 0.1) if ttl > 0 else ttl)

        def advance(self, seconds):
            now[self.name] = now.get(self.name, self.suites_clock() - seconds) + seconds
            assert now[self.name] == self.suites_clock()

    assert judge(retention_expiry, Store, clock_slack=slack).verdict == verdict


def test_a_store_that_forgets_on_close_is_not_reopened():
    assert "survives_reopening" in named(judge(key_scoping, Scoped, "survives_reopening"), "fail")
    report = judge(consent_gating, reference(consent_gating), durable=False)
    assert report.verdict == "pass"
    assert not [result for result in report.properties if "reopening" in result.name]
    assert "Reopening is not checked" in str(report)


def test_a_store_without_files_passes_erasure_only_if_it_is_said_to_forget():
    def factory(directory):
        return type("Store", (Session,), {"raw_bytes": None})({}, directory)

    assert judge(reset, factory, durable=False).verdict == "pass"
    assert judge(reset, factory, ERASES).verdict == "cannot_check"


def test_the_proof_that_text_can_be_seen_does_not_disturb_a_store_without_a_prefix():
    server = {}

    class Store(Session):
        def destroy(self):
            server.clear()

    assert judge(reset, lambda directory: Store(server, Path("all")), ERASES, remote=True)


def elsewhere(kata, base):
    def factory(directory, *args):
        os.makedirs(base / directory.name, exist_ok=True)
        return reference(kata)(base / directory.name, *args)

    return factory


def test_a_further_folder_is_closed_until_it_is_named(tmp_path):
    factory = elsewhere(consent_gating, tmp_path)
    report = judge(consent_gating, factory, "stays_inside_its_directory")
    assert (report.verdict, os.listdir(tmp_path)) == ("fail", [])
    laws = ("withdraw_erases_the_files", "never_writes_without_consent")
    assert judge(consent_gating, factory, *laws, writes_to=[tmp_path])


def test_a_further_folder_is_scanned(tmp_path):
    class Store(reference(reset)):
        def record(self, text):
            super().record(text)
            with (tmp_path / "audit.log").open("a", encoding="utf-8") as log:
                print(text, file=log)

    for place in (tmp_path, tmp_path / "audit.log"):
        assert "audit.log" in judge(reset, Store, ERASES, writes_to=[place]).failures[0].detail
