"""Kata 8 agrees with SQLite's documentation of PRAGMA synchronous, on a plain one-row store."""

import json
import subprocess
import sys

import pytest

from crash.support import needs_strace
from memory_dojo.bench.verdicts import crash_verdict

STORE = """
import json, sqlite3

class Checkpointer:
    def __init__(self, directory):
        self.db = sqlite3.connect(directory / "state.db")
        self.db.execute("PRAGMA synchronous={synchronous}")
        self.db.execute("PRAGMA journal_mode={journal}")
        self.db.execute("CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, body TEXT)")

    def save(self, state):
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO state VALUES (1, ?)", [json.dumps(state)])

    def load(self):
        row = self.db.execute("SELECT body FROM state").fetchone()
        return json.loads(row[0]) if row else None

    def close(self):
        self.db.close()
"""


def store(folder, journal, synchronous):
    path = folder / "store.py"
    path.write_text(STORE.format(journal=journal, synchronous=synchronous))
    return path


@pytest.mark.slow
@needs_strace
@pytest.mark.parametrize(
    ("journal", "synchronous", "consistent", "durable"),
    [
        ("DELETE", "OFF", "fail", "fail"),
        ("DELETE", "NORMAL", "fail", "fail"),
        ("DELETE", "FULL", "pass", "fail"),
        ("DELETE", "EXTRA", "pass", "pass"),
        ("WAL", "OFF", "fail", "fail"),
        ("WAL", "NORMAL", "pass", "fail"),
        ("WAL", "FULL", "pass", "pass"),
        ("WAL", "EXTRA", "pass", "pass"),
    ],
)
def test_each_setting_is_as_safe_as_documented(tmp_path, journal, synchronous, consistent, durable):
    path = store(tmp_path, journal, synchronous)
    command = ["check", "atomic_checkpoints", "--solution", path, "--json", "--seed", "1"]
    done = subprocess.run([sys.executable, "-m", "memory_dojo", *command], capture_output=True)
    report = json.loads(done.stdout)
    verdicts = {each["name"]: each["verdict"] for each in report["properties"]}
    assert verdicts["crash_at_any_point_keeps_state_consistent"] == consistent
    assert verdicts["acknowledged_saves_survive"] == durable
    assert report["verdict"] == durable


@pytest.mark.slow
@needs_strace
@pytest.mark.parametrize("synchronous", ["FULL", "EXTRA"])
@pytest.mark.parametrize("journal", ["TRUNCATE", "PERSIST"])
def test_a_journal_file_that_is_used_again_fails_in_this_model(tmp_path, journal, synchronous):
    assert crash_verdict(store(tmp_path, journal, synchronous)).words == "can corrupt"
