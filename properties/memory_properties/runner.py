"""For the process that runs a solution file: confining itself, and judging law by law.

`supervising` has what the process that watches over it needs.
"""

from memory_properties._base.calls import Call
from memory_properties._base.environment import environment
from memory_properties._base.errors import Escaped
from memory_properties._base.frames import describe_error
from memory_properties._engine.async_runner import AsyncRunner
from memory_properties._engine.context import Context
from memory_properties._engine.contract import Contract
from memory_properties._engine.hypothesis_internals import (
    RunningExample,
    every_rule_in_every_run,
    no_local_constants,
)
from memory_properties._engine.law import STAYS_INSIDE, Law
from memory_properties._engine.listener import Listener
from memory_properties._engine.options import Options, make_folders, parse_options
from memory_properties._engine.run import Run
from memory_properties._engine.subject import (
    MODULE,
    SourceFile,
    describe_missing,
    describe_syntax_error,
)
from memory_properties._isolation.guard import WriteBlocked, WritePolicy
from memory_properties._isolation.hooks import add_auditor
from memory_properties._isolation.landlock import confine_writes, leave_no_core_dump
from memory_properties._pytest.markup import Inline, Markdown, Span

__all__ = [
    "MODULE",
    "STAYS_INSIDE",
    "AsyncRunner",
    "Call",
    "Context",
    "Contract",
    "Escaped",
    "Inline",
    "Law",
    "Listener",
    "Markdown",
    "Options",
    "Run",
    "RunningExample",
    "SourceFile",
    "Span",
    "WriteBlocked",
    "WritePolicy",
    "add_auditor",
    "confine_writes",
    "describe_error",
    "describe_missing",
    "describe_syntax_error",
    "environment",
    "every_rule_in_every_run",
    "leave_no_core_dump",
    "make_folders",
    "no_local_constants",
    "parse_options",
]
