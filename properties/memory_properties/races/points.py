"""Finding the points at which running code can be paused, with a tracer and a profiler."""

import sys
from collections.abc import Callable
from dis import get_instructions
from functools import cache
from traceback import walk_stack
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, Protocol, cast

from memory_properties._base.ownership import is_ours, is_users, module_of
from memory_properties.races.history import Line, Step

_IO_MODULES = {"posix", "nt", "io", "_io", "fcntl", "msvcrt", "mmap", "_socket", "_ssl", "select"}
_IO_MODULES |= {"sqlite3", "_sqlite3", "_dbm", "_gdbm"}
_NO_IO = ("fspath", "_path_", "getpid", "urandom", "fileno", "text_encoding", "cursor", "get_")
#: These may let go of a lock.
_RELEASES = {"close", "__exit__", "release", "flock", "lockf", "locking", "unlink"}
_STORES = ("STORE_ATTR", "STORE_SUBSCR", "STORE_GLOBAL", "STORE_DEREF")
_TOOLS = ("_pytest", "pluggy", "coverage", "hypothesis")


class Listener(Protocol):
    """An actor, or its stand-in in another process."""

    def reach(self, step: Step) -> None: ...
    def record(self, what: Line) -> None: ...
    def mark_time(self) -> None: ...
    def sleep(self, seconds: float) -> None: ...


class _Source(NamedTuple):
    package: str
    is_own: bool


class Watcher:
    """With `lines`, the store's lines and returns are steps. With `io`, its I/O and its calls into
    libraries are. With `narrating`, the user's lines are recorded even if they are no steps."""

    def __init__(self, actor: Listener, *, lines: bool, io: bool, narrating: bool) -> None:
        self._actor, self._lines = actor, lines
        self.tracer = self._enter if lines or narrating else None
        self.profiler = self._profile if io else None

    def _enter(self, frame: FrameType, event: str, arg: object) -> Any:
        source = _source(frame)
        return self._trace if source and (self._lines or source.is_own) else None

    def _trace(self, frame: FrameType, event: str, arg: object) -> Any:
        if not self._lines:
            if event == "line":
                self._actor.record(line_of(frame))
        elif event == "line":
            line = line_of(frame)
            stores = line.is_own and line.number in _lines_that_store(frame.f_code)
            self._actor.reach(Step(line, "line", line, is_fine=not line.is_own, stores=stores))
        elif event == "return" and arg is not None and (to := frame.f_back) and _source(to):
            line = line_of(to)  # It goes on with a value that may be out of date.
            self._actor.reach(Step((line, to.f_lasti), "return", line, is_fine=not line.is_own))
        return self._trace

    def _profile(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            home = _home_of(function)
            if home in _IO_MODULES or (home and home not in sys.stdlib_module_names):
                self._reach_io(frame, function.__name__, is_fine=home not in _IO_MODULES)
        elif event == "c_return" and function.__name__ in _RELEASES:
            # A file that is left to close itself writes what it has buffered with no call to see.
            source = _source(frame)
            if source and source.is_own and _home_of(function) in (*_IO_MODULES, "_thread"):
                self._actor.reach(Step((_route(frame), event), "released", line_of(frame)))
        elif event == "call" and (caller := frame.f_back) and (source := _source(caller)):
            self._reach_a_border(caller, source, frame)

    def _reach_a_border(self, caller: FrameType, source: _Source, frame: FrameType) -> None:
        """A call out of the caller's package, whose arguments may already be out of date."""
        callee, line = _source(frame), line_of(caller)
        if self._lines:  # Any callee but the standard library has steps of its own.
            if source.is_own and callee is None and line.number in _lines_that_store(caller.f_code):
                self._actor.reach(Step((line, caller.f_lasti), "call", line))
        elif callee and not callee.is_own and callee.package != source.package:
            self._actor.reach(Step(_route(caller), "call", line, is_fine=not source.is_own))

    def _reach_io(self, frame: FrameType, name: str, is_fine: bool) -> None:
        """Not an event loop's, nor the checker's own, such as that of a callback."""
        if module_of(frame).startswith(("asyncio.", "selectors")):
            return
        for each, _ in walk_stack(frame):
            if _source(each):
                step = Step((_route(frame), name), "io", line_of(each), name, is_fine)
                return self._actor.reach(step)
            if each.f_code is enter.__code__ or each.f_back is None:
                return self._actor.reach(Step((_route(frame), name), "io", None, name, is_fine))
            if is_ours(module_of(each)):
                return


def enter(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call the store's code. Below this frame, even the standard library works for the store."""
    return function(*args, **kwargs)


def line_of(frame: FrameType) -> Line:
    source = _source(frame)
    return Line(frame.f_code.co_filename, frame.f_lineno or 0, bool(source and source.is_own))


def is_the_stores(frame: FrameType) -> bool:
    return _source(frame) is not None


def is_in_a_library(step: Step) -> bool:
    return step.is_fine or (step.line is not None and not step.line.is_own)


_sources: dict[str, _Source | None] = {}


def _source(frame: FrameType) -> _Source | None:
    """None for the standard library and the checker, whose lines are no steps."""
    filename = frame.f_code.co_filename
    if filename not in _sources:
        module = module_of(frame)
        package = module.partition(".")[0]
        is_a_library = package not in (*sys.stdlib_module_names, *_TOOLS) and not is_ours(module)
        is_traced = is_users(frame) or (is_a_library and not filename.startswith("<"))
        _sources[filename] = _Source(package, is_users(frame)) if is_traced else None
    return _sources[filename]


def _route(frame: FrameType) -> int:
    """The whole stack is the place, since one helper may do the I/O of many lines."""
    route, each = 0, cast("FrameType | None", frame)
    while each is not None and each.f_code is not enter.__code__:
        route, each = hash((route, each.f_code.co_firstlineno, each.f_lasti)), each.f_back
    return route


@cache
def _lines_that_store(code: CodeType) -> set[int | None]:
    """Those that assign to something which another thread could see."""
    stores = (it for it in get_instructions(code) if it.opname in _STORES)
    return {it.positions.lineno for it in stores if it.positions}


def _home_of(function: Any) -> str:
    owner: Any = function.__self__
    owner = owner if isinstance(owner, ModuleType) else type(owner)
    return _home(owner, function.__name__)


@cache
def _home(owner: ModuleType | type, name: str) -> str:
    """The package that defines a C function, or nothing if it plainly touches only memory."""
    if isinstance(owner, type):
        owner = next((it for it in owner.__mro__ if name in vars(it)), object)
    if name.startswith(_NO_IO) or owner.__name__ in ("StringIO", "BytesIO"):
        return ""
    return (owner.__module__ if isinstance(owner, type) else owner.__name__).partition(".")[0]
