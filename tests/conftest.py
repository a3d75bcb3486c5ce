"""Shared by all tests: no skip in CI, and nobody's real progress is touched."""

import os

import pytest


@pytest.fixture(autouse=True)
def _own_progress_file(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.mktemp("progress") / "progress.db"
    monkeypatch.setenv("MEMORY_KATAS_PROGRESS_DB", str(path))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _without_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips((yield))


def _without_skips(report):
    if (
        report.skipped
        and not hasattr(report, "wasxfail")
        and os.environ.get("MEMORY_KATAS_NO_SKIPS")
    ):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped here: {report.longrepr}"
    return report
