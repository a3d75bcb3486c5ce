"""A file of fixed size that is overwritten in whole pages, as directly as the system allows."""

import errno
import mmap
import os
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

# What macOS says where a file system has no F_FULLFSYNC.
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL)
_HUGE_PAGE, _WORTH_A_HUGE_PAGE = 2**21, 2**16


class DurableFile:
    """To write, fill the start of `buffer` and call `write`: in `drafting`, or after `resume`.

    The file ends in random bytes, by which `resume` knows it. Only a last write may cover them.
    """

    def __init__(self, path: Path, buffer_size: int) -> None:
        self._path = str(path)
        self._draft = f"{path}.tmp"  # One name, so that crashes cannot make drafts pile up.
        self.buffer = memoryview(_memory_for_direct_writes(buffer_size))[:buffer_size]
        self._mark = os.urandom(16)
        self._link: int | None = None
        self._descriptors: list[int] = []
        # Not at exit, when an exit handler may still want to save.
        weakref.finalize(self, _close_all, self._descriptors).atexit = False

    @contextmanager
    def drafting(self, size: int) -> Iterator[None]:
        """Make a new file, and once the block has written to it, put it in the old one's place."""
        with suppress(FileNotFoundError):
            os.unlink(self._draft)
        self._mark_at = size - len(self._mark)
        try:
            self._open(self._draft, os.O_CREAT | os.O_EXCL)
            # Real zeros. The first write to a hole or to fallocated room needs the journal too.
            for offset in range(0, size, len(self.buffer)):
                length = min(len(self.buffer), size - offset)
                if offset + length == size:
                    self.buffer[length - len(self._mark) : length] = self._mark
                self.write(offset, length)
            yield
            self.sync()
            self._take_the_name()
        except BaseException:
            self.close()
            with suppress(OSError):
                os.unlink(self._draft)
            raise

    def resume(self) -> bool:
        """False if the file holds something else by now, such as a backup copied over it."""
        # One byte more than the mark shows a file that has grown. It is read from the page cache,
        # where a look at the file's times would slow the save: see `still_has_its_name`.
        length = len(self._mark) + 1
        if sys.platform == "win32":
            try:
                self._open(self._path)
            except FileNotFoundError:
                return False
            os.lseek(self._descriptor, self._mark_at, os.SEEK_SET)
            return os.read(self._descriptor, length) == self._mark
        else:
            return os.pread(self._reader, length, self._mark_at) == self._mark

    def pause(self) -> None:
        if sys.platform == "win32":  # While it is open, no other instance could replace it.
            self.close()

    def write(self, offset: int, length: int) -> None:
        done = 0
        while done < length:  # A write may take only some of its bytes.
            done += self._write_some(self.buffer[done:length], offset + done)

    def sync(self) -> None:
        if sys.platform == "linux":
            os.fdatasync(self._descriptor)  # Unlike fsync, it does not wait for the file's times.
        else:
            _full_sync(self._descriptor)

    def still_has_its_name(self) -> bool:
        """False once the file has been replaced or removed: nobody will read what it holds."""
        # After a stat, Linux stamps the next write with an exact time, which makes a small save
        # markedly slower. Asking for the descriptor's name has no such effect.
        try:
            if self._link is not None and os.readlink("", dir_fd=self._link) == self._path:
                return True
        except OSError:
            pass  # A sandbox may forbid it.
        try:
            return os.path.samestat(os.fstat(self._descriptor), os.stat(self._path))
        except FileNotFoundError:
            return False

    def close(self) -> None:
        _close_all(self._descriptors)

    def _open(self, path: str, flags: int = 0) -> None:
        self._descriptor = os.open(path, os.O_RDWR | getattr(os, "O_BINARY", 0) | flags, 0o600)
        self._descriptors.append(self._descriptor)
        if sys.platform != "win32":
            self._reader = os.open(path, os.O_RDONLY)  # Without the O_DIRECT that is set below.
            self._descriptors.append(self._reader)
        if sys.platform == "linux":
            # Every write is synced at once, so a stop in the page cache only costs time.
            with suppress(OSError):  # Not every file system allows it.
                fcntl.fcntl(self._descriptor, fcntl.F_SETFL, os.O_DIRECT)
            with suppress(OSError):  # There may be no /proc. Held open, it need not be looked up.
                link = f"/proc/self/fd/{self._descriptor}"
                self._link = os.open(link, os.O_PATH | os.O_NOFOLLOW)
                self._descriptors.append(self._link)

    def _write_some(self, data: memoryview, offset: int) -> int:
        if sys.platform == "win32":
            os.lseek(self._descriptor, offset, os.SEEK_SET)
            return os.write(self._descriptor, data)
        else:
            try:
                return os.pwrite(self._descriptor, data, offset)
            except OSError as error:
                if error.errno != errno.EINVAL:
                    raise
            # Not aligned as this device wants a direct write to be, so use the page cache.
            fcntl.fcntl(self._descriptor, fcntl.F_SETFL, 0)
            return os.pwrite(self._descriptor, data, offset)

    def _take_the_name(self) -> None:
        if sys.platform == "win32":  # It can neither rename an open file nor open a directory.
            self.close()
            os.replace(self._draft, self._path)
        else:
            os.replace(self._draft, self._path)
            directory = os.open(os.path.dirname(self._path), os.O_RDONLY)
            try:
                _full_sync(directory)
            finally:
                os.close(directory)


def _memory_for_direct_writes(size: int) -> mmap.mmap:
    """It has to start on a page, which a bytearray does not promise."""
    if sys.platform != "linux" or size < _WORTH_A_HUGE_PAGE:
        return mmap.mmap(-1, size)
    # The device fetches each page by itself, so from one huge page a write can take half as long.
    memory = mmap.mmap(-1, size + -size % _HUGE_PAGE, flags=mmap.MAP_PRIVATE)
    with suppress(OSError):  # Not every kernel has them.
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def _full_sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # fsync stops at the drive's cache.
            return
        except OSError as error:
            # After any other error the data may be gone, and an fsync would still succeed.
            if error.errno not in _UNSUPPORTED:
                raise
    os.fsync(descriptor)


def _close_all(descriptors: list[int]) -> None:
    while descriptors:
        os.close(descriptors.pop())
