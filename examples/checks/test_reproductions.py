"""What docs/stores.md says of each store can be seen without the suite."""

import runpy
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "reproductions"
SCRIPTS = sorted(set(FOLDER.glob("*.py")) - set(FOLDER.glob("offline_*")))
TELEMETRY_OFF = {
    "LANGSMITH_TRACING": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "OTEL_SDK_DISABLED": "true",
}


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_the_store_behaves_as_the_script_asserts(script, request, monkeypatch):
    """All but the published leak, which the current release must have fixed."""
    for name, value in TELEMETRY_OFF.items():
        monkeypatch.setenv(name, value)
    monkeypatch.syspath_prepend(FOLDER)
    server = script.name.partition("_")[0]
    if server in ("mongodb", "postgres", "redis"):
        monkeypatch.setattr(sys, "argv", [script.name, request.getfixturevalue(f"{server}_url")])
    if script.stem == "sqlite_store_leak":
        with pytest.raises(AssertionError):
            runpy.run_path(str(script))
    else:
        runpy.run_path(str(script))
