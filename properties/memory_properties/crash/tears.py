"""The parts of one write that a power loss may leave on the disk."""

import re
from dataclasses import dataclass, replace

from memory_properties.crash.events import Write, changed_span

SECTOR = 512
NEEDS_A_TORN_SECTOR = (
    f"A failure needs a write that is torn inside a {SECTOR}-byte sector. "
    "If your storage never does that, pass atomic_sectors=True."
)
WHOLE_SECTORS = f"Writes were torn only between {SECTOR}-byte sectors (atomic_sectors=True)."

_CHARACTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")


@dataclass(frozen=True)
class Tear:
    description: str
    #: What reaches the disk in place of the whole write.
    part: Write
    inside_a_sector: bool = False


def tears(write: Write, under: bytes, *, atomic_sectors: bool) -> list[Tear]:
    """Cut among the bytes that `write` really changes. `under` is what the file held there."""
    offset, data = write.offset, write.data
    first, last = changed_span(under, data)

    def splits_a_sector(cut: int) -> bool:
        return (offset + cut) % SECTOR != 0

    def nearest_allowed(cut: int) -> list[int]:
        before = cut - (offset + cut) % SECTOR
        nearby = [before, before + SECTOR] if atomic_sectors else [cut]
        return [each for each in nearby if first < each < last][:1]

    middle = (first + last) // 2
    # Besides the middle: inside a header, short of a final newline, and inside a character.
    cuts = [middle, first + 1, last - 1]
    if character := _CHARACTER.search(data, first, last):
        cuts.append(character.start() + 1)
    found = []
    for cut in dict.fromkeys(each for wanted in cuts for each in nearest_allowed(wanted)):
        head = replace(write, data=data[:cut])
        found.append(Tear(f"only the first {cut} of its bytes", head, splits_a_sector(cut)))
    for cut in nearest_allowed(middle):
        tail = replace(write, offset=offset + cut, data=data[cut:])
        before = "read back as NULs" if not under[:cut].strip(b"\0") else "keep what the file held"
        description = f"only the last {len(tail.data)} of its bytes; the first {cut} {before}"
        found.append(Tear(description, tail, splits_a_sector(cut)))
    if (old_end := len(under)) < len(data):
        # The sector in which the file used to end is either all new or all old.
        sector = max(0, old_end - (offset + old_end) % SECTOR)
        whole = data[:sector] + under[sector:]
        kept = whole if atomic_sectors else data[:old_end]
        zeros = replace(write, data=kept.ljust(len(data), b"\0"))
        found.append(Tear("the file grew, but reads back as NULs there", zeros, kept != whole))
    return found
