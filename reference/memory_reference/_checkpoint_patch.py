"""The difference between two encoded states, as steps that each copy old bytes and add new ones.

Comparing page by page would not do: a field that grows by one byte moves all that follows it.
Every copy is verified byte for byte, so a poor guess can only make a patch longer.
"""

import struct

_STEP = struct.Struct("<QQQ")  # copy from this offset, copy this many, then add this many
MOST_STEPS = 8  # This bounds the time lost on a state that has changed all over.
ANCHOR = 64


def between(old: bytes, new: bytes) -> bytes | None:
    """A patch that turns `old` into `new`, if one is found that is at most half as long."""
    source, target = memoryview(old), memoryview(new)
    pieces: list[bytes | memoryview] = []
    at_old = at_new = 0
    for step in range(1, MOST_STEPS + 1):
        same = _common_length(source[at_old:], new, at_new)
        changed = at_new + same
        agreed = _next_agreement(old, at_old + same, new, changed) if step < MOST_STEPS else None
        next_old, at_new = agreed or (0, len(new))
        pieces += _STEP.pack(at_old, same, at_new - changed), target[changed:at_new]
        if agreed is None:
            break
        at_old = next_old
    return b"".join(pieces) if 2 * sum(map(len, pieces)) <= len(new) else None


def unchanged(old: bytes) -> bytes:
    return _STEP.pack(0, len(old), 0)


def apply(old: bytes, patch: memoryview) -> bytes:
    pieces: list[memoryview] = []
    while patch:
        start, copied, added = _STEP.unpack_from(patch)
        patch = patch[_STEP.size :]
        pieces += memoryview(old)[start : start + copied], patch[:added]
        patch = patch[added:]
    return b"".join(pieces)


def _common_length(old: memoryview, new: bytes, start: int) -> int:
    """How much of `old` stands in `new` at `start`, rounded down by less than 256 bytes."""
    length = 0
    for stride in (65_536, 4096, 256):
        # startswith is a memcmp, where == on two views goes item by item.
        while (part := old[length : length + stride]) and new.startswith(part, start + length):
            length += len(part)
    return length


def _next_agreement(old: bytes, at_old: int, new: bytes, at_new: int) -> tuple[int, int] | None:
    """Offsets past a change at which both hold the same bytes again, looking ever further on."""
    skip = 512
    while skip <= len(new) // 8 and at_old + skip + ANCHOR <= len(old):
        anchor = old[at_old + skip : at_old + skip + ANCHOR]
        if (found := new.find(anchor, at_new, at_new + 4 * skip)) >= 0:
            return at_old + skip, found
        skip *= 8
    return None
