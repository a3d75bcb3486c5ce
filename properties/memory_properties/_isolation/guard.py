"""An auditor that keeps unfinished code away from files that are not its own.

It guards against accidents, not malice. With an empty app and user, a beginner's
`rmtree(directory / f"{app}/{user}")` is `rmtree("/")`.
"""

import os
import re
import stat
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from traceback import walk_stack
from typing import Any, Self
from urllib.parse import parse_qsl, unquote

from memory_properties._base.frames import innermost_line
from memory_properties._base.ownership import is_ours, module_of
from memory_properties._isolation.hooks import add_auditor
from memory_properties._isolation.tempdir import belongs_to_multiprocessing
from memory_properties._isolation.threads import works_for_a_store

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# `logging` makes its path absolute, which on Windows gives the null device another name.
_HARMLESS = (os.devnull, os.path.abspath(os.devnull), "/dev/stdout", "/dev/stderr")
_SQLITE_URI = re.compile(r"file:(?://(?:localhost)?(?=/))?(?P<path>[^?#]*)\??(?P<query>[^#]*)")

# For each audit event: what it does, and which arguments hold (a path, its dir_fd).
_EVENTS: dict[str, tuple[str, list[tuple[int, int | None]]]] = {
    "open": ("write", [(0, None)]),
    "sqlite3.connect": ("write", [(0, None)]),
    "os.truncate": ("write", [(0, None)]),
    "os.mkdir": ("create", [(0, 2)]),
    "os.link": ("link", [(0, 2), (1, 3)]),
    "os.symlink": ("create", [(1, 2)]),
    "os.rename": ("rename", [(0, 2), (1, 3)]),
    "os.remove": ("remove", [(0, 1)]),
    "os.rmdir": ("remove", [(0, 1)]),
    "shutil.rmtree": ("remove", [(0, 1)]),
    "os.chmod": ("change", [(0, 2)]),
    "os.chown": ("change", [(0, 3)]),
    "os.utime": ("change", [(0, 3)]),
}


class WriteBlocked(BaseException):
    """Not an `Exception`, so that `except Exception` lets it through. It is recorded anyway."""


class WritePolicy:
    """Where code may write, and what it did and tried to do.

    Under `own` it may do anything. Elsewhere under `sandbox` it may create things, which are
    noted as `strays`, but not touch what was already there. All else is refused, except
    that another store's background thread may be at work in one of the `neighbours`.

    If the outermost policy has a sandbox, the process is a team's, and a thread that is about its
    own business is left alone.

    A store's threads add to the records at any moment, so copy a dict or a set before a loop.
    """

    def __init__(
        self,
        own: Iterable[str | os.PathLike[str]],
        sandbox: str = "",
        neighbours: Iterable[os.PathLike[str]] = (),
    ) -> None:
        self.neighbours = neighbours  # Not copied, since more stores may be opened later.
        self.caller = threading.current_thread()
        self.own = tuple(os.path.join(folder, "") for folder in own)
        self.sandbox = (os.path.join(sandbox, ""),) if sandbox else ()
        self.refused: list[str] = []
        self.strays: dict[str, str] = {}
        self.written: set[str] = set()
        #: Its operations since this was last cleared: what each was, with which flags, whether on
        #: a new path, and the path's length, which tells the file "10" from "9".
        self.lately: list[tuple[str, int, bool, int]] = []

    def __enter__(self) -> Self:
        """Hold code to this policy until the block ends."""
        _install()
        _policies.append(self)
        return self

    def __exit__(self, *error: object) -> None:
        _policies.pop()

    def admit(self, verb: str, path: str, flags: int = 0) -> None:
        if threading.current_thread() is not self.caller and self._is_a_neighbours(path):
            return
        self.lately.append((verb, flags, path in self.written, len(path)))
        self.written.add(path)
        if _under(path, self.own) or _under(path, tuple(it + os.sep for it in [*self.strays])):
            return
        attempt = "\n".join([*innermost_line(sys._getframe()), f"tried to {verb} {path!r}"])
        if _under(path, self.sandbox) and not os.path.lexists(path):
            self.strays[path] = attempt
            return
        self.refused.append(attempt)
        raise WriteBlocked(f"{path} is outside the store's directory")

    def concerns(self, path: str) -> bool:
        """Nobody but the store has heard of the sandbox, or would remove a folder above it."""
        if not self.sandbox or works_for_a_store():
            return True
        return _under(path, self.sandbox) or self.sandbox[0].startswith(os.path.join(path, ""))

    def _is_a_neighbours(self, path: str) -> bool:
        folders = tuple(os.path.join(folder, "") for folder in self.neighbours)
        return _under(path, folders) and not _under(path, self.own)


_policies: list[WritePolicy] = []


def may_write_in(folder: str) -> bool:
    """For our own scratch files, when a check runs inside a guard."""
    return all(_under(folder, policy.own) for policy in _policies[-1:])


@cache
def _install() -> None:
    add_auditor(_EVENTS, _audit)


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event == "open" and not args[2] & _WRITING:
        return
    if not (policies := _policies.copy()):  # In another thread, the block may end at any moment.
        return
    policy = policies[-1]
    verb, places = _EVENTS[event]
    for path_at, dir_fd_at in places:
        name = args[path_at]
        if not isinstance(name, str | bytes | os.PathLike):
            continue  # An open descriptor, which was judged when it was opened.
        name = os.fsdecode(name)
        if event == "sqlite3.connect":
            name = _database_file(name)
        if not name or name in _HARMLESS or "\0" in name:
            continue
        dir_fd = None if dir_fd_at is None or dir_fd_at >= len(args) else args[dir_fd_at]
        if not os.path.isabs(name):
            name = os.path.join(_base(event, dir_fd, policy), name)
        path = _resolve(name, policy, follow=verb in ("write", "change"))
        if (event == "os.mkdir" and os.path.lexists(path)) or _is_bytecode_cache(path):
            continue
        if policies[0].concerns(path) and not belongs_to_multiprocessing(path):
            policy.admit(verb, path, args[2] if event == "open" else 0)


def _under(path: str, folders: tuple[str, ...]) -> bool:
    return (path + os.sep).startswith(folders)


def _resolve(path: str, policy: WritePolicy, *, follow: bool) -> str:
    """The real path. Removing or renaming a link touches the link, not what it points at."""
    parent, name = os.path.split(path)
    if name in ("", ".", "..") or (follow and os.path.islink(path)):
        return os.path.realpath(path)
    # The policy's own folders are real paths already, and resolving a deep one is slow.
    if _is_real(parent, policy):
        return path
    return os.path.join(os.path.realpath(parent), name)


def _is_real(folder: str, policy: WritePolicy) -> bool:
    """Whether `folder` is one of the policy's own or lies directly in one, with no link between."""
    if folder + os.sep in policy.own:
        return not os.path.islink(folder)
    above, name = os.path.split(folder)
    if name in ("", ".", "..") or above + os.sep not in policy.own:
        return False
    return not os.path.islink(folder) and not os.path.islink(above)


def _database_file(name: str) -> str:
    """The file that SQLite may write, if any. See https://www.sqlite.org/uri.html."""
    if uri := _SQLITE_URI.match(name):
        settings = dict(parse_qsl(uri["query"]))
        if settings.get("mode") in ("memory", "ro") or settings.get("vfs") == "memdb":
            return ""
        if settings.get("immutable", "").lower() in ("1", "yes", "true", "on"):
            return ""
        name = unquote(uri["path"], errors="surrogateescape").partition("\0")[0]
        if os.name == "nt" and name[2:3] == ":":
            name = name.removeprefix("/")  # As in file:///C:/notes.db.
    return "" if name == ":memory:" else name


def _base(event: str, dir_fd: int | None, policy: WritePolicy) -> str:
    """The folder that a relative path starts from."""
    if dir_fd is not None and dir_fd >= 0:
        return _path_of(dir_fd)
    if event == "open":
        # This event does not carry its dir_fd. A store that holds one of its own folders open
        # is taken to mean that one.
        for descriptor in map(int, os.listdir("/dev/fd") if os.name == "posix" else ()):
            with suppress(OSError):
                is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
                if is_folder and _under(path := _path_of(descriptor), policy.own):
                    return path
    return os.getcwd()


def _path_of(descriptor: int) -> str:
    if sys.platform == "darwin":
        import fcntl

        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
    else:
        return os.readlink(f"/proc/self/fd/{descriptor}")


def _is_bytecode_cache(path: str) -> bool:
    """An import inside a method makes Python write a .pyc file, which is not the store's doing."""
    if "__pycache__" not in path:
        return False
    modules = (module_of(frame) for frame, _ in walk_stack(sys._getframe()))
    writer = next(module for module in modules if not is_ours(module))
    # pytest compiles its plugins' modules itself, and anyio imports its backend on first use.
    return writer.startswith(("importlib.", "_frozen_importlib", "_pytest.assertion"))
