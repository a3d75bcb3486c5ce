"""Playing an episode in this process, where a debugger or a test can follow it.

Each session still runs the solution's source anew. Nothing here guards files or limits time.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace

from memory_properties._isolation.hooks import patched
from memory_properties.recall import harness
from memory_properties.recall._host import Ending, Handlers, Host, Stop
from memory_properties.recall._session import run_job
from memory_properties.recall.attempt import Attempt
from memory_properties.recall.episodes import Episode


def rehearse(solution: str | os.PathLike[str], episode: Episode) -> Attempt:
    """An error in the solution is raised here. Any other flaw is in the attempt's `flaws`."""
    attempt = Attempt(episode, Path(solution).absolute())
    attempt.play(_Here())
    return attempt


class _Here(Host):
    def session(self, job: Mapping[str, object], handlers: Handlers, seconds: float) -> Ending:
        checker = SimpleNamespace(ask=lambda kind, *arguments: handlers[kind](*arguments))
        with patched(harness, checker=checker):
            try:
                return ["returned", run_job(dict(job))]
            except Stop:
                return ["stopped"]
