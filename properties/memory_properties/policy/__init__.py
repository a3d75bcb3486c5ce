"""Judge whether a storage policy is complete. Whether it is wise is for people to decide."""

from memory_properties.policy._faults import Fault, Judgement, Rule, UnreadablePolicy
from memory_properties.policy._judge import DISCLAIMER, NO_SHAPE, TEMPLATE, judge, judge_file

__all__ = [
    "DISCLAIMER",
    "NO_SHAPE",
    "TEMPLATE",
    "Fault",
    "Judgement",
    "Rule",
    "UnreadablePolicy",
    "judge",
    "judge_file",
]
