"""What the supervisor asks of a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

CALL_SECONDS = 5.0
LOAD_SECONDS = 20.0  # Importing an agent framework can take several seconds.
UNSTABLE_FOLDERS = "OPTIONS['writes_to'] must name the same folders on every run."

PASSED_OVER = "breakpoint() was passed over. To stop there, run the script of `kata debug`."


@dataclass(frozen=True)
class Job:
    worker: ClassVar[str] = "memory_dojo.checking.worker"

    kata: str
    solution: str
    seed: int | None = None
    profile: str | None = None
    #: Judge just these properties, if any are named.
    only: Sequence[str] = ()
    #: Stop at the first property that fails.
    fail_fast: bool = False
    #: Shrink the first failure, and use a second core. A batch of checks wants neither.
    for_a_reader: bool = True
    #: Try this many seeds in a row, and report on the first whose verdict is not `expected`.
    #: A property that pinned scripts alone have settled is not judged again.
    seeds: int = 1
    expected: str = "pass"
    #: Turn this option on, whatever the file says.
    atomic_sectors: bool = False
    #: Whether the file is in a learner's workspace.
    is_a_learners: bool = False
    #: Write each call of a transcript as code that makes it again.
    as_code: bool = False
    # The supervisor fills in the rest.
    fallback_seed: int = 0
    sandbox: str = ""
    writes_to: Sequence[str] = ()
