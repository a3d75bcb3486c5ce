"""The temporary folder in which one run happens."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from memory_properties._base.errors import UsageError
from memory_properties._isolation.guard import may_write_in
from memory_properties._isolation.tempdir import belongs_to_multiprocessing

# Generated text holds at most two "..", and a store may join four pieces of it into one path.
DEPTH = 8
MEMORY_BACKED = "/dev/shm"
ROOM_IN_MEMORY = 512 * 2**20
ROOM_FOR_A_VERDICT = 64 * 2**20  # With less, a failure may be the disk's and not the store's.
ROOM_TO_START = 4 * 2**20


class Sandbox:
    """Scratch folders, and far below them the stores' directories, beside a decoy."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.home, self.tmp, self.cwd = root / "home", root / "tmp", root / "cwd"
        self.scratch = (self.home, self.tmp, self.cwd)
        self.stores = root.joinpath(*"d" * DEPTH)
        self._near = (self.stores, *self.stores.parents[:2])
        self.decoy = self.stores / "decoy"
        # No name is a prefix of another, in this run or any other, so each can prefix server keys.
        token = os.urandom(5).hex()
        self._names = (f"mk{token}{number:07d}" for number in count())
        self.directory_pattern = re.compile(re.escape(str(self.stores / "mk")) + "[0-9a-f]+")

    def build(self) -> None:
        for folder in (*self.scratch, self.stores):
            folder.mkdir(parents=True, exist_ok=True)
        self.decoy.write_text("not yours", encoding="utf-8")

    def move_in(self) -> None:
        """Make the scratch folders this process's working directory, home and temporary folder."""
        os.chdir(self.cwd)
        os.environ.update(dict.fromkeys(["HOME", "USERPROFILE"], str(self.home)))
        os.environ.update(dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.tmp)))
        tempfile.tempdir = None  # A forked process may have inherited the old one.
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(self.root / "hypothesis")

    def new_directory(self) -> Path:
        directory = self.stores / next(self._names)
        directory.mkdir()
        return directory

    def lack_of_room(self, wanted: int = ROOM_FOR_A_VERDICT) -> str | None:
        """Says what to do, if the disk is nearly full."""
        free = shutil.disk_usage(self.root).free
        return None if free >= wanted else _no_room(f"{self.root.parent} has {free >> 20} MB free")

    def litter(self) -> list[Path]:
        """What lies in the scratch folders, or beside and just above the stores' directories."""
        found = [folder / name for folder in self.scratch for name in os.listdir(folder)]
        return [path for path in found if not belongs_to_multiprocessing(str(path))] + [
            folder / name
            for folder in self._near
            for name in os.listdir(folder)
            if name not in ("d", "decoy") and not name.startswith("mk")
        ]


def folder_in_memory() -> str | None:
    """A place for temporary files where a sync costs nothing, if there is one with room."""
    is_open = may_write_in(MEMORY_BACKED) and os.access(MEMORY_BACKED, os.W_OK)
    is_roomy = is_open and shutil.disk_usage(MEMORY_BACKED).free > ROOM_IN_MEMORY
    return MEMORY_BACKED if is_roomy else None


@contextmanager
def new_sandbox() -> Iterator[Sandbox]:
    with ExitStack() as stack:
        try:
            root = tempfile.TemporaryDirectory(
                "", "memory-katas-", folder_in_memory(), ignore_cleanup_errors=True
            )
            sandbox = Sandbox(Path(stack.enter_context(root)).resolve())
            sandbox.build()
        except OSError as error:
            raise UsageError(_no_room(f"cannot be written ({error.strerror})")) from None
        if no_room := sandbox.lack_of_room(ROOM_TO_START):
            raise UsageError(no_room)
        yield sandbox


def _no_room(finding: str) -> str:
    return (
        f"The temporary folder {finding}, and a check needs {ROOM_FOR_A_VERDICT >> 20} MB. "
        "Make room there, or set TMPDIR to another folder."
    )


def remove(path: Path) -> None:
    """Remove a file or a whole folder, without following links."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
