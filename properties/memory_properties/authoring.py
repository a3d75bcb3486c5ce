"""Write laws and suites. The katas use nothing else, and docs/laws.md is the guide.

ours = key_scoping.suite.extend("acme")

@ours.law(text=st.text())
def text_comes_back(store, text):
    store.put(ANN, "k", text)
    assert store.get(ANN, "k") == text
"""

from importlib import import_module
from typing import TYPE_CHECKING

from memory_properties._base.display import show, show_call, show_mismatch
from memory_properties._base.errors import CannotCheck, StepSkipped, StoreRaised, Violation
from memory_properties._base.values import Json, any_of, copied, in_order, mutate, same
from memory_properties._engine.bridge import Bridge, Opener
from memory_properties._engine.context import Context
from memory_properties._engine.example import Example
from memory_properties._engine.file_executor import Examination, ExaminedFile
from memory_properties._engine.law import pin
from memory_properties._engine.machine import Machine
from memory_properties._engine.plain_store import reopen
from memory_properties._engine.refusals import accepts, expect_error, expect_refusal
from memory_properties._engine.stand_ins import Id, Key, State, Text, Value
from memory_properties._engine.steps import step
from memory_properties._probes.erasure import expect_gone, expect_not_held, expect_vectors_gone
from memory_properties._probes.leaks import (
    expect_no_fragment,
    files_written,
    fragments,
    overheard,
)
from memory_properties._probes.sharing import sharing
from memory_properties._probes.stopped_clock import stopped_clock
from memory_properties._suites.common_laws import add_common_laws
from memory_properties._suites.file_suite import FileSuite
from memory_properties._suites.fixed_sequences import varied
from memory_properties._suites.long_life import (
    Growth,
    LifeStory,
    Span,
    add_long_life,
    add_watched_lives,
)
from memory_properties._suites.race_laws import add_race_laws, race_law
from memory_properties._suites.store_suite import Suite
from memory_properties._suites.walks import add_walks

if TYPE_CHECKING:
    from memory_properties._probes.writes import expect_never_written
    from memory_properties.crash.machine import CrashMachine
    from memory_properties.crash.versions import VersionedMachine, Versions

__all__ = [
    "Bridge",
    "CannotCheck",
    "Context",
    "CrashMachine",
    "Examination",
    "ExaminedFile",
    "Example",
    "FileSuite",
    "Growth",
    "Id",
    "Json",
    "Key",
    "LifeStory",
    "Machine",
    "Opener",
    "Span",
    "State",
    "StepSkipped",
    "StoreRaised",
    "Suite",
    "Text",
    "Value",
    "VersionedMachine",
    "Versions",
    "Violation",
    "accepts",
    "add_common_laws",
    "add_long_life",
    "add_race_laws",
    "add_walks",
    "add_watched_lives",
    "any_of",
    "copied",
    "expect_error",
    "expect_gone",
    "expect_never_written",
    "expect_no_fragment",
    "expect_not_held",
    "expect_refusal",
    "expect_vectors_gone",
    "files_written",
    "fragments",
    "in_order",
    "mutate",
    "overheard",
    "pin",
    "race_law",
    "reopen",
    "same",
    "sharing",
    "show",
    "show_call",
    "show_mismatch",
    "step",
    "stopped_clock",
    "varied",
]

# These need the crash engine, which a check of most katas should not have to wait for.
_ON_DEMAND = {
    "CrashMachine": "crash.machine",
    "VersionedMachine": "crash.versions",
    "Versions": "crash.versions",
    "expect_never_written": "_probes.writes",
}

if not TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"memory_properties.{_ON_DEMAND[name]}"), name)
