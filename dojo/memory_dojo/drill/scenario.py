"""What can be chosen in the drill. This module is light, since `kata --help` reads it."""

from dataclasses import dataclass
from enum import StrEnum


class Policy(StrEnum):
    AUTOMATIC = "automatic"
    ASK = "ask"
    NEVER = "never"


class KeyedBy(StrEnum):
    DEVICE = "device"
    ACCOUNT = "account"


class Returning(StrEnum):
    SAME = "same"
    OTHER = "other"


@dataclass(frozen=True)
class Scenario:
    policy: Policy = Policy.AUTOMATIC
    approve: bool = False
    keyed_by: KeyedBy = KeyedBy.DEVICE
    returning: Returning = Returning.SAME
    days: int = 7
    retention: int = 30
