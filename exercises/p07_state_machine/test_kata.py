"""Exercise p7. The task is in README.md."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from kata import Memory

KEYS = ["a", "b"]  # Few, so that steps meet on the same key.


class MemoryMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.memory = Memory(Path(self.folder.name))
        self.model = {}

    def teardown(self):
        self.folder.cleanup()

    @rule(key=st.sampled_from(KEYS), value=st.integers(0, 9))
    def put(self, key, value):
        self.memory.put(key, value)
        self.model[key] = value

    @invariant()
    def agrees_with_the_model(self):
        for key in KEYS:
            assert self.memory.get(key) == self.model.get(key)


TestMemory = MemoryMachine.TestCase
