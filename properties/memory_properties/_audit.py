"""One audit hook for the guard and the recorders. Python cannot remove a hook, so it stays."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

Auditor = Callable[[str, tuple[Any, ...]], None]

# Python audits far more than files, down to reading a frame. Most events cost one lookup here.
_auditors: dict[str, tuple[Auditor, ...]] = {}


def add_auditor(events: Collection[str], auditor: Auditor) -> None:
    _install()
    for event in events:
        _auditors[event] = (*_auditors.get(event, ()), auditor)


@contextmanager
def auditing(events: Collection[str], auditor: Auditor) -> Iterator[None]:
    add_auditor(events, auditor)
    try:
        yield
    finally:
        for event in events:
            _auditors[event] = tuple([each for each in _auditors[event] if each is not auditor])


@cache
def _install() -> None:
    sys.addaudithook(_hook)


def _hook(event: str, args: tuple[Any, ...]) -> None:
    if event in _auditors:
        for auditor in _auditors[event]:
            auditor(event, args)
