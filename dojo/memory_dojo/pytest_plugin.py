"""Makes plain pytest work in a workspace, where every kata's folder has its own `kata` module.

Every pytest run in the environment loads this. It does nothing for a test outside a workspace.
"""

import os
import sys
import tempfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import pytest

from memory_dojo.imports import import_folders, is_in_a_workspace

#: The modules of each kata's folder, while another folder has its turn.
_set_aside: dict[Path, dict[str, ModuleType]] = {}
_current: Path | None = None
_SCRATCH = pytest.StashKey[str]()


def pytest_collectstart(collector: pytest.Collector) -> None:
    if isinstance(collector, pytest.Directory):  # Its conftest.py is loaded next.
        _turn_to(collector.path / "conftest.py")
    else:
        _turn_to(collector.path)


def pytest_runtest_setup(item: pytest.Item) -> None:
    _turn_to(item.path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    if not is_in_a_workspace(item.path):
        return (yield)
    with _temporary_files_only(item.config):
        return (yield)


def _turn_to(file: Path) -> None:
    global _current
    if file.parent == _current or not is_in_a_workspace(file):
        return
    if _current is None:
        from memory_properties.crash import shim

        shim.install()  # Before a solution can take hold of the real os.fsync.
    else:
        names = (path.stem for path in _current.glob("*.py"))
        own = [name for name in names if _folder_of(sys.modules.get(name)) == _current]
        _set_aside[_current] = {name: sys.modules.pop(name) for name in own}
        sys.path[:] = [entry for entry in sys.path if entry != str(_current)]
    _current, root = import_folders(file)
    sys.modules.update(_set_aside.pop(_current, {}))
    sys.path[:] = dict.fromkeys([str(_current), *sys.path, str(root)])


def _folder_of(module: ModuleType | None) -> Path:
    return Path(getattr(module, "__file__", None) or "").parent


@contextmanager
def _temporary_files_only(config: pytest.Config) -> Iterator[None]:
    """Hypothesis will try "/" and ".." as ids, and a solution may make a path of them to remove."""
    from memory_properties.runner import WritePolicy

    usual = tempfile.gettempdir()
    if _SCRATCH not in config.stash:
        scratch = tempfile.TemporaryDirectory(prefix="memory-katas-", ignore_cleanup_errors=True)
        config.stash[_SCRATCH] = scratch.name
        config.add_cleanup(scratch.cleanup)
    examples = os.environ.get("HYPOTHESIS_STORAGE_DIRECTORY", ".hypothesis")
    tmp_paths = [config.option.basetemp] if config.option.basetemp else Path(usual).glob("pytest-*")
    allowed = [config.stash[_SCRATCH], examples, *tmp_paths]
    tempfile.tempdir = config.stash[_SCRATCH]
    try:
        with WritePolicy(map(os.path.realpath, allowed)):
            yield
    finally:
        tempfile.tempdir = usual
