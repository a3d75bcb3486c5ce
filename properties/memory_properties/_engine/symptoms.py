"""Telling whether two counterexamples look alike."""

import re

from memory_properties._base.errors import StoreRaised, Violation


def symptom(violation: Violation) -> object:
    """Equal for the same error from the same line, or the same sort of answer from one method."""
    method = violation.calls[-1].method if violation.calls else None
    if not isinstance(violation, StoreRaised):
        return type(violation), method, type(violation.got)
    innermost_line = re.findall(r"^.*, line \d+:", violation.problem, re.MULTILINE)[-1:]
    opening_words = re.split("[^A-Za-z ]", str(violation.error))[0]
    return type(violation.error).__name__, opening_words, innermost_line or method
