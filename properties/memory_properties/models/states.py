"""The states that katas 8 to 12 save, and the names of the laws that they have in common."""

import base64
from random import Random

from hypothesis import strategies as st

from memory_properties.authoring import State
from memory_properties.strategies import json_objects, recurring

CONSISTENT = "crash_at_any_point_keeps_state_consistent"
ACKNOWLEDGED = "acknowledged_saves_survive"
KIB, MIB = 2**10, 2**20

#: Names that a store might add to an event or a state for its own use.
FIELDS = ["seq", "id", "n", "type", "event", "state", "count", "offset", "crc", "ts", "snapshot"]
#: Of one length and different at both ends, so that a mixture of the two is neither.
TWINS: list[State] = [{"a": number, "z": number} for number in range(2)]


def sized(size: int, number: int = 0) -> State:
    """A state that compression will not shrink much, and that differs throughout from others."""
    return {"n": number, "text": base64.b64encode(Random(number).randbytes(size * 3 // 4)).decode()}


def counted(count: int) -> list[State]:
    return [{"n": number} for number in range(count)]


def noise(size: int, number: int = 0) -> bytes:
    """Content that neither compression nor sharing can shrink."""
    return Random(number).randbytes(size)


states = recurring(
    json_objects | st.builds(sized, st.sampled_from([10, 600, 9_000]), st.integers(0, 3))
)
histories = st.lists(states, min_size=1, max_size=3)
