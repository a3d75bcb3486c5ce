"""Properties that judge how a store remembers, forgets and survives a crash.

Each kata is a module with a `check` and a `tests` function:

    from memory_properties import key_scoping

    TestScoping = key_scoping.tests(MyAdapter)  # under pytest, one test a property
    report = key_scoping.check(MyAdapter)  # the same, without pytest

`authoring` is for writing laws of your own, and `runner` and `supervising` for running solution
files in a process of their own.
"""

import os

from memory_properties._base.errors import UsageError
from memory_properties._base.report import Report, Result
from memory_properties._base.values import Json

__all__ = ["Json", "Report", "Result", "UsageError"]

# The modules that released programs import and that have since moved, under their old names.
__path__.append(os.path.join(__path__[0], "_released"))
