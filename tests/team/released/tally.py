"""A kata as the first release taught them to be written. It has to keep working unchanged."""

from pathlib import Path
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule
from memory_properties._common_laws import add_common_laws
from memory_properties._law import pin
from memory_properties._machine import Machine, step
from memory_properties._suite import Suite


class Tally(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def add(self, amount: int) -> None: ...
    def total(self) -> int: ...


class Counting(Machine[Tally]):
    model = 0

    @rule(amount=st.integers(0, 9))
    @step
    def add(self, amount: int) -> None:
        self.store.add(amount)  # The store first: if it rejects the call, the model stays.
        self.model += amount

    def agree(self) -> None:  # Every example ends with this.
        self.expect(self.store.total(), self.model)


suite = Suite("tally", Tally, Counting, needs=["add", "total"])


@suite.law(amount=st.integers(0, 9))
@pin(amount=1)
def survives_reopening(m: Counting, amount: int) -> None:
    """A new instance on the same directory has the same total."""
    m.add(amount)
    m.reopen()


moves = [lambda m, n: m.add(n), lambda m, _: m.agree()]
add_common_laws(suite, lambda m, name, value: m.add(len(value)), moves)
check, tests = suite.check, suite.tests
