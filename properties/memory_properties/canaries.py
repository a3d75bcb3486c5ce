"""Markers: distinctive text to look for, in bytes and in objects, once it should be gone."""

import base64
import binascii
import bz2
import gc
import hashlib
import io
import logging
import lzma
import os
import re
import string
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import PurePath
from types import FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

__all__ = ["held_by", "marker", "markers_in", "readings", "unnamed_files", "unwrappings"]

# Short, since SQLite splits long text across pages, and plain, so that no store rejects one.
_MARKER = re.compile("zq[a-z2-7]{10}")
_MARKER_BYTES = re.compile(_MARKER.pattern.encode())


@cache
def marker(number: int) -> str:
    """The same marker for the same number, and nothing like any other."""
    digest = hashlib.sha256(str(number).encode()).digest()
    return "zq" + base64.b32encode(digest).decode().lower()[:10]


def markers_in(value: object) -> set[str]:
    """The markers anywhere in some Json, or in bytes however they are encoded."""
    if isinstance(value, bytes):
        return {it.decode() for text in readings(value) for it in _MARKER_BYTES.findall(text)}
    return set(_MARKER.findall(repr(value)))


def readings(data: bytes, depth: int = 2) -> Iterator[bytes]:
    """Each unwrapping of `data` in lower case, and with UTF-16 made plain."""
    return (it.lower().replace(b"\0", b"") for it in unwrappings(data, depth))


def unwrappings(data: bytes, depth: int = 2) -> Iterator[bytes]:
    """`data` as it is, and through base64, hex and compression, up to `depth` of them."""
    yield data
    if depth:
        for decoded in _decodings(data):
            yield from unwrappings(decoded, depth - 1)


def _all_but(alphabet: str) -> bytes:
    return bytes(set(range(256)) - set(alphabet.encode()))


_NOT_BASE64 = _all_but(string.ascii_letters + string.digits + "+/-_")
_NOT_HEX = _all_but(string.hexdigits)
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_COMPRESSED: list[tuple[re.Pattern[bytes], Callable[[], Any]]] = [
    (re.compile(rb"\x78[\x01\x5e\x9c\xda]|\x1f\x8b\x08"), partial(zlib.decompressobj, 47)),
    (re.compile(rb"BZh[1-9]1AY"), bz2.BZ2Decompressor),
    (re.compile(rb"\xfd7zXZ"), lzma.LZMADecompressor),
]
_ZIP_ENTRY = re.compile(rb"PK\x03\x04.{4}\x08\x00.{16}(..)(..)", re.DOTALL)
_WINDOW = 2**20


def _decodings(data: bytes) -> Iterator[bytes]:
    # With all other bytes taken out, an encoded run lines up with one of a few offsets.
    letters = data.translate(_URL_SAFE, _NOT_BASE64)
    for run in (letters[offset:] for offset in range(4)):
        yield binascii.a2b_base64(run + b"A" * (-len(run) % 4))
    digits = data.translate(None, _NOT_HEX)
    for run in (digits[offset:] for offset in range(2)):
        yield binascii.a2b_hex(run + b"0" * (len(run) % 2))
    streams = [(it.start(), new) for magic, new in _COMPRESSED for it in magic.finditer(data)]
    for entry in _ZIP_ENTRY.finditer(data):
        start = entry.end() + sum(int.from_bytes(size, "little") for size in entry.groups())
        streams.append((start, partial(zlib.decompressobj, -15)))
    unpacked = []
    for start, new in streams:
        with suppress(zlib.error, OSError, lzma.LZMAError):
            unpacked.append(new().decompress(data[start : start + _WINDOW], 16 * _WINDOW))
    if unpacked:
        yield b"\n".join(unpacked)


def held_by(store: object, ignoring: Iterable[object] = ()) -> Iterator[tuple[str, bytes]]:
    """Every string and bytes reachable from `store`, with the attribute that leads to it.

    `ignoring` is for the callbacks that the store was given, which may remember what they like.
    """
    for name, item in _reachable(store, ignoring):
        if isinstance(item, io.StringIO | io.BytesIO) and not item.closed:
            item = item.getvalue()
        if isinstance(item, str | PurePath):
            yield name, str(item).encode(errors="replace")
        elif isinstance(item, bytes | bytearray):
            yield name, bytes(item)
        elif data := _unnamed_content(item):
            yield name, data


def unnamed_files(store: object, ignoring: Iterable[object] = ()) -> Iterator[tuple[str, bytes]]:
    """What `store` can still read from open files that no folder lists, such as temporary ones."""
    # What the collector does not track holds no file, and that is most of a large store.
    items = _reachable(store, ignoring, only=gc.is_tracked)
    contents = ((name, _unnamed_content(item)) for name, item in items)
    return ((name, data) for name, data in contents if data)


def _unnamed_content(item: object) -> bytes:
    if isinstance(item, io.FileIO) and hasattr(os, "pread"):
        with suppress(OSError, ValueError):  # It is closed, or not for reading.
            status = os.fstat(item.fileno())
            return b"" if status.st_nlink else os.pread(item.fileno(), status.st_size, 0)
    return b""


def _reachable(
    store: object, ignoring: Iterable[object], only: Callable[[object], bool] = lambda _: True
) -> Iterator[tuple[str, object]]:
    seen = {id(item): item for item in (store, *ignoring)}
    queue = deque(_attributes(store))
    while queue:
        name, item = queue.popleft()
        if id(item) in seen or _is_shared_by_the_process(item):
            continue
        seen[id(item)] = item  # Kept alive, so that its id is not given to another object.
        yield name, item
        if not isinstance(item, str | PurePath | bytes | bytearray):
            queue.extend((name, inner) for inner in filter(only, _contents(item)))


def _is_shared_by_the_process(item: object) -> bool:
    if isinstance(item, ModuleType | type | logging.Logger):
        return True
    module = item.__module__ if isinstance(item, FunctionType) else type(item).__module__
    return str(module).startswith(("asyncio.", "_pytest."))


def _contents(item: object) -> Iterable[object]:
    inner = [value for _, value in _attributes(item)]
    if isinstance(item, dict | MappingProxyType):
        inner += [*item.keys(), *item.values()]
    elif isinstance(item, list | tuple | set | frozenset | deque):
        inner += item
    elif isinstance(item, memoryview):  # A slice keeps the whole of what it was cut from.
        with suppress(ValueError):  # Unless it has been released.
            inner.append(item.obj)
    elif isinstance(item, io.IOBase):  # The buffer under a text file, and the file under that.
        with suppress(ValueError):
            inner += [getattr(item, layer, None) for layer in ("buffer", "raw")]
    elif isinstance(item, BaseException):
        inner += item.args
    elif isinstance(item, partial):
        inner += [item.func, item.args, item.keywords]
    elif isinstance(item, type(marker)):  # An lru_cache, which has no way to list its entries.
        inner += gc.get_referents(item)
    elif isinstance(item, MethodType):
        inner.append(item.__self__)
    elif isinstance(item, FunctionType):
        inner.append(item.__defaults__)
        for cell in item.__closure__ or ():
            with suppress(ValueError):
                inner.append(cell.cell_contents)
    return inner


def _attributes(item: object) -> list[tuple[str, object]]:
    """What the instance and its classes store, without running any property."""
    found: list[tuple[str, object]] = []
    with suppress(AttributeError):
        found += object.__getattribute__(item, "__dict__").items()
    for kind in type(item).__mro__:
        if kind.__module__ == "builtins":
            continue
        for name, value in vars(kind).items():
            if type(value).__name__ == "member_descriptor":
                with suppress(AttributeError):
                    found.append((name, value.__get__(item)))
            elif not name.startswith("__") and not hasattr(value, "__get__"):
                found.append((name, value))
    return found
