"""Who and what is measured. The tests and the report both read it."""

from typing import Literal

from memory_dojo.bench.workloads import EVERYTHING, MESSAGE_ADDED, ONE_FIELD, WORKLOADS, Workload

TUNED, UNCHECKED = "fast_checkpoints", "fast_checkpoints, unchecked"
#: Each contender's module. A peer is someone else's store that promises durability.
CONTENDERS: dict[str, tuple[Literal["naive", "ours", "peer"], str]] = {
    "naive overwrite": ("naive", "benchmarks.contenders.overwrite"),
    "rename, no syncs": ("naive", "benchmarks.contenders.rename"),
    "kata 8 reference": ("ours", "memory_reference.atomic_checkpoints"),
    TUNED: ("ours", "memory_reference.fast_checkpoints"),
    UNCHECKED: ("ours", "benchmarks.contenders.unchecked"),
    "fast_checkpoints, no extra": ("ours", "benchmarks.contenders.without_the_extra"),
    "atomicwrites": ("peer", "benchmarks.contenders.with_atomicwrites"),
    "sqlite3 (WAL, FULL)": ("peer", "benchmarks.contenders.with_sqlite"),
    "LMDB": ("peer", "benchmarks.contenders.with_lmdb"),
    "diskcache": ("peer", "benchmarks.contenders.with_diskcache"),
    "LangGraph SqliteSaver": ("peer", "benchmarks.contenders.with_langgraph"),
}
PEERS = [name for name, (role, _) in CONTENDERS.items() if role == "peer"]

LARGEST = Workload("10 MB", EVERYTHING)
ALL_WORKLOADS = [*WORKLOADS, LARGEST]
#: What users are shown: one step of an agent at each size, and then the worst case.
STEPS = [Workload("1 KB", ONE_FIELD), *(it for it in WORKLOADS if it.changed == MESSAGE_ADDED)]
REWRITES = [it for it in WORKLOADS if it.changed == EVERYTHING]
STAGES = ("check the values", "encode", "copy and checksum")
#: Timed in turns with the contenders: the least that a whole write of a checked state can cost.
BARE = "check and encode, then the floor"

BASELINE, HELP, CRASH_STATES = "one trivial property", "kata --help", "crash states"
RECOVERING, WHOLE_PROPERTIES = "recovering", "whole properties"
ARTIFACT, RESUME = "a 10 MB artifact", "resume"
EVENTS = (1_000, 100_000)
SNAPSHOT_EVERY = 300  # Which leaves 100 events after the last snapshot, in both logs.
SAVES = (10, 10_000)
