"""For a program that starts checks in other processes, and shows their reports.

Nothing here imports Hypothesis, which would be most of a command's time to start.
"""

from memory_properties._base.display import CODE, folded, printable, shortened
from memory_properties._base.errors import did_you_mean
from memory_properties._base.frames import describe_line
from memory_properties._base.profiles import PROFILES, profile_named
from memory_properties._base.report import EXIT_STATUS, FORMAT, SYMBOLS, Verdict, by_cause
from memory_properties._isolation.leash import MEMORY_LIMIT, TOO_MUCH_MEMORY, Leash
from memory_properties._isolation.sandbox import Sandbox, new_sandbox

__all__ = [
    "CODE",
    "EXIT_STATUS",
    "FORMAT",
    "MEMORY_LIMIT",
    "PROFILES",
    "SYMBOLS",
    "TOO_MUCH_MEMORY",
    "Leash",
    "Sandbox",
    "Verdict",
    "by_cause",
    "describe_line",
    "did_you_mean",
    "folded",
    "new_sandbox",
    "printable",
    "profile_named",
    "shortened",
]
