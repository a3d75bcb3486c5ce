"""The temporary folder in which one run happens."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

# Generated text holds at most two "..", and a store may join four pieces of it into one path.
DEPTH = 8
MEMORY_BACKED = "/dev/shm"
ROOM_NEEDED = 512 * 2**20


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

    def build(self) -> None:
        for folder in (*self.scratch, self.stores):
            folder.mkdir(parents=True, exist_ok=True)
        self.decoy.write_text("not yours", encoding="utf-8")

    def move_in(self) -> None:
        """Make the scratch folders this process's working directory, home and temporary folder."""
        os.chdir(self.cwd)
        os.environ.update(dict.fromkeys(["HOME", "USERPROFILE"], str(self.home)))
        os.environ.update(dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.tmp)))
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(self.root / "hypothesis")

    def new_directory(self) -> Path:
        directory = self.stores / next(self._names)
        directory.mkdir()
        return directory

    def litter(self) -> list[Path]:
        """What lies in the scratch folders, or beside and just above the stores' directories."""
        found = [folder / name for folder in self.scratch for name in os.listdir(folder)]
        return found + [
            folder / name
            for folder in self._near
            for name in os.listdir(folder)
            if name not in ("d", "decoy") and not name.startswith("mk")
        ]


@contextmanager
def new_sandbox() -> Iterator[Sandbox]:
    """A sandbox in memory-backed storage where there is some, since a sync costs nothing there."""
    roomy = (
        os.access(MEMORY_BACKED, os.W_OK) and shutil.disk_usage(MEMORY_BACKED).free > ROOM_NEEDED
    )
    with tempfile.TemporaryDirectory(
        prefix="memory-katas-", dir=MEMORY_BACKED if roomy else None, ignore_cleanup_errors=True
    ) as root:
        sandbox = Sandbox(Path(root).resolve())
        sandbox.build()
        yield sandbox


def remove(path: Path) -> None:
    """Remove a file or a whole folder, without following links."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
