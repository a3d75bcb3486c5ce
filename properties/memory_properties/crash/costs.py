"""What it costs to try the crashes at a point. It is counted, so every machine tries the same."""

from dataclasses import dataclass

from memory_properties.crash.events import Disk, History
from memory_properties.crash.states import ALL_SUBSETS_UP_TO, THE_END
from memory_properties.crash.unsynced import Unsynced

# A unit is about a microsecond of building a state and putting it in a folder.
PER_STATE = 100
PER_FILE = 25
PER_UNSYNCED = 1
EVENTS_PER_UNIT = 20
BYTES_PER_UNIT = 1000

TEARS = 5  # Of one write, usually.
WEIGHINGS = 100  # To weigh the disk at every point would be quadratic.


@dataclass(frozen=True)
class Point:
    """A moment between two events. The numbers of states are estimates, on the high side."""

    at: int
    waiting: int  # How many operations are unsynced.
    tearable: int  # How many of those change data.
    state_cost: int

    @property
    def crowded(self) -> bool:
        """Whether too many operations wait for every subset to be tried."""
        return self.waiting > ALL_SUBSETS_UP_TO

    def cost_of_power_losses(self, singled_out: int) -> int:
        if not self.crowded:
            # Every subset, and each write is torn in the half of them that hold it.
            states = (1 << self.waiting) * (2 + self.tearable * TEARS) // 2
        else:
            # All, none and the names. Then each is left out, is last and is alone, and torn twice.
            states = 3 + 3 * min(singled_out, self.waiting)
            states += 2 * TEARS * min(singled_out, self.tearable)
        return states * (self.state_cost + self.waiting * PER_UNSYNCED)


def survey(history: History, platform: str) -> list[Point]:
    """Every point of the history, in order."""
    unsynced = Unsynced(history.base, ordered=platform == "win32")
    stride = len(history.events) // WEIGHINGS + 1
    points, weight = [], 0
    for at, event in enumerate([*history.events, THE_END]):
        if at % stride == 0 or event is THE_END:
            weight = _weight(unsynced.live)
        cost = PER_STATE + weight + at // EVENTS_PER_UNIT
        points.append(Point(at, len(unsynced.pending), unsynced.pending_data, cost))
        unsynced.follow(at, event)
    return points


def _weight(disk: Disk) -> int:
    size = sum(len(disk.data(node)) for node in disk.entries.values())
    return len(disk.entries) * PER_FILE + size // BYTES_PER_UNIT
