"""Between the model of a disk and real folders."""

import gc
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from memory_properties._isolation.sandbox import folder_in_memory
from memory_properties.crash.events import Content, Disk, Folder, Symlink


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder, in memory where possible: syncs cost nothing there."""
    folder = tempfile.mkdtemp(prefix="crash-", dir=folder_in_memory())
    try:
        yield Path(folder).resolve()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def no_collections() -> Iterator[None]:
    """Keep the garbage collector from closing a forgotten database, and so changing its files."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _empty(folder: Path) -> None:
    with os.scandir(folder) as entries:
        for entry in list(entries):
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry.path)
            else:
                os.unlink(entry.path)


def _create(path: str, data: bytes) -> None:
    # Thousands of small files a second, and open() makes three more system calls for each.
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666)
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)


@no_collections()
def materialise(disk: Disk, folder: Path, root: int = 0) -> None:
    """Make `folder` hold what the disk does, and nothing else."""
    _empty(folder)
    written: dict[int, str] = {}
    for path, node in disk.walk(root):
        target, content = f"{folder}{os.sep}{path}", disk.nodes[node]
        if isinstance(content, Folder):
            os.mkdir(target)
        elif isinstance(content, Symlink):
            os.symlink(content.target, target)
        elif node in written:
            os.link(written[node], target)
        else:
            _create(target, content)
            written[node] = target


@no_collections()
def read_disk(folders: Sequence[Path]) -> Disk:
    """The disk that real folders hold now."""
    disk = Disk(dict.fromkeys(range(len(folders)), Folder()))
    by_inode: dict[tuple[int, int], int] = {}
    todo = list(enumerate(map(str, folders)))
    for parent, folder in todo:
        with os.scandir(folder) as scan:
            entries = [entry for entry in scan if not is_sqlite_index(entry.name)]
        for entry in entries:
            status = os.lstat(entry)
            node = by_inode.setdefault((status.st_dev, status.st_ino), len(disk.nodes))
            disk.entries[parent, entry.name] = node
            disk.nodes[node] = _content(entry)
            if isinstance(disk.nodes[node], Folder):
                todo.append((node, entry.path))
    return disk


def holds_sqlite(folder: Path) -> bool:
    disk = read_disk([folder])
    return any(disk.data(node).startswith(b"SQLite format 3\0") for node in disk.nodes)


def is_sqlite_index(path: str) -> bool:
    """SQLite rebuilds its `-shm` file on opening, so no crash state needs it."""
    return path.endswith("-shm")


def _content(entry: os.DirEntry[str]) -> Content:
    if entry.is_symlink():
        return Symlink(os.readlink(entry))
    if entry.is_dir():
        return Folder()
    if not entry.is_file():
        return b""
    with open(entry, "rb", buffering=0) as file:
        return file.readall()
