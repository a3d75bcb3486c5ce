"""The bytes of a fast checkpoint, format 1. docs/fast-checkpoints.md describes them."""

import struct
import zlib
from collections.abc import Callable, Iterator

from memory_reference import _checkpoint_patch as patches

# Every record starts a page, so that no write shares a sector with data that is still needed.
PAGE = 4096
FORMAT = 1
MAGIC = b"MKATACP\n"
WHOLE, PATCH = b"\xffWHOLE\0\0", b"\xffPATCH\0\0"  # UTF-8 never holds the byte 0xff.
CRC32, XXH3 = 1, 2

_HEADER = struct.Struct("<8sIIQ")  # magic, format, kind of checksum, size of an area
_SUM = struct.Struct("<Q")
_FIELDS = struct.Struct("<8sQQ")  # kind, number, length of the body
RECORD_HEAD = _SUM.size + _FIELDS.size
_ZEROS = memoryview(bytes(PAGE))

_CHECKSUMS: dict[int, Callable[[memoryview], int]] = {CRC32: zlib.crc32}
try:
    from xxhash import xxh3_64_intdigest
except ImportError:
    _WRITTEN_WITH = CRC32
else:
    _WRITTEN_WITH, _CHECKSUMS[XXH3] = XXH3, xxh3_64_intdigest


class CheckpointError(ValueError):
    """The file is damaged, has a newer format, or needs a package that is not installed."""


def whole_pages(length: int) -> int:
    return -(-length // PAGE) * PAGE


def put_header(buffer: memoryview, area: int) -> int:
    """Lay the file's first page out in `buffer`, and give its length."""
    header = _HEADER.pack(MAGIC, FORMAT, _WRITTEN_WITH, area)
    buffer[:PAGE] = (header + _SUM.pack(zlib.crc32(header))).ljust(PAGE, b"\0")
    return PAGE


def put_record(buffer: memoryview, kind: bytes, number: int, body: bytes) -> int:
    """Lay a record out in `buffer`, and give its length in whole pages."""
    end = RECORD_HEAD + len(body)
    padding = -end % PAGE
    _FIELDS.pack_into(buffer, _SUM.size, kind, number, len(body))
    buffer[RECORD_HEAD:end] = body
    buffer[end : end + padding] = _ZEROS[:padding]
    _SUM.pack_into(buffer, 0, _CHECKSUMS[_WRITTEN_WITH](buffer[_SUM.size : end]))
    return end + padding


def latest_state(content: bytes) -> bytes:
    """The encoded state that a file holds. An error's message goes on from the file's name."""
    records = dict(_intact_records(memoryview(content), _checksum_of(content)))
    number = max(records, default=0)
    chain: list[memoryview] = []
    while number in records:
        kind, body = records[number]
        if kind == WHOLE:
            state = bytes(body)
            for patch in reversed(chain):
                state = patches.apply(state, patch)
            return state
        chain.append(body)
        number -= 1
    # Each record is synced before the next is begun, so no crash leaves a gap in the chain.
    raise _damaged("a record that the latest state needs fails its checksum")


def _checksum_of(content: bytes) -> Callable[[memoryview], int]:
    """Check the file's header, and give the checksum that it names."""
    if not content.startswith(MAGIC):
        raise _damaged("it does not start as a checkpoint does")
    page = content[:PAGE].ljust(PAGE, b"\0")
    _, version, checksum, area = _HEADER.unpack_from(page)
    if version > FORMAT:  # First, since a later format may change all that follows this field.
        raise CheckpointError(
            f"has format {version}, and this release reads format {FORMAT}. Upgrade memory-katas."
        )
    intact = _SUM.unpack_from(page, _HEADER.size)[0] == zlib.crc32(page[: _HEADER.size])
    if not intact or version != FORMAT or checksum not in (CRC32, XXH3):
        raise _damaged("its header is not valid")
    if len(content) != PAGE + 2 * area:
        raise _damaged(f"it has {len(content):,} bytes and should have {PAGE + 2 * area:,}")
    if checksum not in _CHECKSUMS:
        raise CheckpointError(
            "has XXH3 checksums, which need xxhash. Install it, or memory-katas[fast]."
        )
    return _CHECKSUMS[checksum]


def _intact_records(
    content: memoryview, checksum: Callable[[memoryview], int]
) -> Iterator[tuple[int, tuple[bytes, memoryview]]]:
    for start in range(PAGE, len(content), PAGE):
        kind, number, length = _FIELDS.unpack_from(content, start + _SUM.size)
        if kind in (WHOLE, PATCH):
            record = content[start : start + RECORD_HEAD + length]
            if _SUM.unpack_from(record)[0] == checksum(record[_SUM.size :]):
                yield number, (kind, record[RECORD_HEAD:])


def _damaged(why: str) -> CheckpointError:
    return CheckpointError(
        f"is damaged: {why}. Close every Checkpointer that uses it. "
        "Then restore it, or move it away to start afresh."
    )
