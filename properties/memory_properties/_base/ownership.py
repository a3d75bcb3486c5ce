"""Whose code is this? Every part that has to tell the checker from the store asks here."""

import os
import sysconfig
from functools import cache
from types import FrameType

#: Files that count as the user's wherever they lie, even among installed packages.
solution_files: set[str] = set()

_OUR_PACKAGES = ("memory_properties.", "memory_dojo.")
_LIBRARIES = (
    "<",  # Code that has no file, such as a frozen module.
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib", "scripts")),
)


@cache
def is_ours(module: str) -> bool:
    """Whether the module of that name is part of the checker."""
    return module.startswith(_OUR_PACKAGES)


def module_of(frame: FrameType) -> str:
    name = frame.f_globals.get("__name__")
    if name == "__main__":  # A worker is started with `python -m`.
        name = getattr(frame.f_globals.get("__spec__"), "name", name)
    return str(name)


def is_users(frame: FrameType) -> bool:
    """Whether `frame` runs a solution's or a team's own code, and not ours or a library's."""
    module = module_of(frame)
    # Hypothesis's wrappers take on the file name of what they wrap.
    if is_ours(module) or module.startswith(("hypothesis.", "hypothesis_temporary_module")):
        return False
    path = frame.f_code.co_filename
    return path in solution_files or not path.startswith(_LIBRARIES)
