"""Which threads work for the store, in a process that has other things to do.

A team's heartbeat or log writer must not be held to the store's directory, nor be given its
temporary folder or its stopped clock.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet

from memory_properties._isolation.hooks import patched

T = TypeVar("T")

# A task, and `asyncio.to_thread`, inherit this from whoever started them.
_in_a_call = ContextVar("in_a_call", default=False)
_started_by_a_store: WeakSet[threading.Thread] = WeakSet()


def works_for_a_store() -> bool:
    """Whether the running code is a call into a store, or was set going by one."""
    return _in_a_call.get() or threading.current_thread() in _started_by_a_store


def as_stores_work(job: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    token = _in_a_call.set(True)
    try:
        return job(*args, **kwargs)
    finally:
        _in_a_call.reset(token)


@contextmanager
def following_threads() -> Iterator[None]:
    """In this block, the threads that a store starts and the jobs that it submits work for it."""
    usual = threading.Thread.start

    def start(thread: threading.Thread) -> None:
        if works_for_a_store():
            _started_by_a_store.add(thread)
        usual(thread)

    with patched(threading.Thread, start=start), _following_pools():
        yield


def _following_pools() -> AbstractContextManager[None]:
    """A pool's threads may be older than the check. If so, its module has been imported."""
    if (module := sys.modules.get("concurrent.futures.thread")) is None:
        return nullcontext()
    usual = module.ThreadPoolExecutor.submit

    def submit(pool: object, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        marked = partial(as_stores_work, job) if works_for_a_store() else job
        return usual(pool, marked, *args, **kwargs)

    return patched(module.ThreadPoolExecutor, submit=submit)
