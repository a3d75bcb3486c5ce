"""Properties that judge how a store remembers, forgets and survives a crash.

Each kata is a module with a `check` and a `tests` function:

    from memory_properties import key_scoping

    TestScoping = key_scoping.tests(MyAdapter)  # under pytest, one test a property
    report = key_scoping.check(MyAdapter)  # the same, without pytest
"""

from memory_properties._errors import UsageError
from memory_properties._report import Report, Result
from memory_properties._values import Json

__all__ = ["Json", "Report", "Result", "UsageError"]
