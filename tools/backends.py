"""The right and the wrong back ends in tests/backends, and what each has to get from its suite."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

SUITES = ["langgraph_store", "langgraph_saver", "openai_session", "adk_session"]

sys.path.append(str(Path(__file__).parents[1] / "tests"))
os.environ.update(
    LANGSMITH_TRACING="false", OPENAI_AGENTS_DISABLE_TRACING="1", OTEL_SDK_DISABLED="true"
)


@dataclass(frozen=True)
class Backend:
    suite: str
    factory: type
    #: "pass", "fail", or "advice" for one that breaks only a convention.
    expected: str
    needs_processes: bool = False

    def __str__(self) -> str:
        return f"{self.suite} {self.factory.__name__}"


def backends(suite: str) -> Iterator[Backend]:
    wrong: Any = import_module(f"backends.{suite}_wrong")
    yield from (Backend(suite, it, "pass") for it in import_module(f"backends.{suite}_right").RIGHT)
    for it in wrong.WRONG:
        expected = "advice" if it in wrong.AS_ADVICE else "fail"
        yield Backend(suite, it, expected, it in getattr(wrong, "IN_A_RACE", ()))
