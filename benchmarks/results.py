"""pytest-benchmark's JSON, read back for the report."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.lineup import PEERS
from memory_dojo.bench.device import FLOOR
from memory_dojo.bench.timing import percentile
from memory_dojo.bench.workloads import Workload


@dataclass(frozen=True)
class Measured:
    samples: list[float]
    facts: dict[str, Any]

    @property
    def p50(self) -> float:
        return percentile(self.samples, 50)

    @property
    def p99(self) -> float:
        return percentile(self.samples, 99)


@dataclass(frozen=True)
class Results:
    groups: dict[str, dict[str, Measured]]
    machine: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> "Results":
        saved = json.loads(path.read_text(encoding="utf-8"))
        groups: dict[str, dict[str, Measured]] = {}
        for each in saved["benchmarks"]:
            facts = each["extra_info"]
            measured = Measured(each["stats"]["data"], facts)
            groups.setdefault(each["group"], {})[facts["name"]] = measured
        return cls(groups, saved["machine_info"])

    def saves(self, workload: Workload) -> dict[str, Measured]:
        return self.groups[str(workload)]

    def over_floor(self, workload: Workload, name: str) -> float:
        return self.saves(workload)[name].p50 / self.saves(workload)[FLOOR].p50

    def fastest_peer(self, workload: Workload) -> str:
        return min(PEERS, key=lambda name: self.saves(workload)[name].p50)

    def checks(self) -> list[dict[str, Measured]]:
        found = [runs for group, runs in self.groups.items() if group.startswith("check ")]
        return sorted(found, key=lambda runs: runs["reference"].facts["number"])
