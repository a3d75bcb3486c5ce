"""Giving a store a temporary folder of its own, while other threads keep the usual one."""

import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from traceback import walk_stack

from memory_properties._base.ownership import module_of
from memory_properties._isolation.hooks import patched
from memory_properties._isolation.threads import works_for_a_store

# `gettempdir` asks this each time, also for code that has imported it by name.
_SOURCE = "_gettempdir" if hasattr(tempfile, "_gettempdir") else "gettempdir"
_MULTIPROCESSINGS = re.compile(r"[/\\]pymp?-[\w-]+($|[/\\])")


def stores_tempdir(folder: str) -> AbstractContextManager[None]:
    usual: Callable[[], str] = getattr(tempfile, _SOURCE)

    def choose() -> str:
        return folder if works_for_a_store() and not _multiprocessing_is_asking() else usual()

    return patched(tempfile, **{_SOURCE: choose})


def belongs_to_multiprocessing(path: str) -> bool:
    """It keeps its shared memory and sockets there until the process ends, whoever uses it."""
    return "pym" in path and _MULTIPROCESSINGS.search(path) is not None


def _multiprocessing_is_asking() -> bool:
    modules = (module_of(frame) for frame, _ in walk_stack(sys._getframe(2)))
    return next(name for name in modules if name != "tempfile") == "multiprocessing.util"
