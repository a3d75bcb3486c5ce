"""The files that `--memory-report` writes."""

import json
import os
from collections.abc import Callable
from pathlib import Path

from memory_properties._base.environment import environment
from memory_properties._base.errors import UsageError
from memory_properties._pytest.findings import SessionFindings
from memory_properties._pytest.markup import Html, Markdown
from memory_properties._pytest.page import page


def require_writable(path: Path) -> None:
    """Refuse a bad path before the tests run, not after."""
    if path.suffix.lower() not in _FORMATS:
        problem = "its name must end in .json, .md or .html"
    elif os.path.isdir(path):
        problem = "it is a folder"
    elif not os.path.isdir(path.parent):
        problem = f"there is no folder {path.parent}"
    elif not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        problem = "it cannot be written"
    else:
        return
    raise UsageError(f"--memory-report cannot use {path}: {problem}.")


def write_report(findings: SessionFindings, path: Path) -> None:
    path.write_text(_FORMATS[path.suffix.lower()](findings), encoding="utf-8")


def _json(findings: SessionFindings) -> str:
    return json.dumps({**findings.to_dict(), "environment": environment()}, indent=2) + "\n"


_FORMATS: dict[str, Callable[[SessionFindings], str]] = {
    ".json": _json,
    **dict.fromkeys([".md", ".markdown"], lambda findings: page(findings, Markdown())),
    **dict.fromkeys([".html", ".htm"], lambda findings: page(findings, Html())),
}
