"""Walks bring values back, and make some from others."""

from random import Random

import pytest

from memory_properties import key_scoping
from memory_properties._base.values import same
from memory_properties._engine.options import parse_options
from memory_properties.strategies import variation
from memory_reference.key_scoping import ScopedStore

MACHINE = "behaves_like_the_model"


class SkipsWhatItHasSeen(ScopedStore):
    """Wrong only when a key goes back to a value that it had before."""

    def __init__(self, directory):
        super().__init__(directory)
        self.seen = set()

    def put(self, caller, key, value):
        write = (caller.app, caller.user, key, repr(value))
        if write not in self.seen or key not in self.keys(caller):
            super().put(caller, key, value)
        self.seen.add(write)


def test_a_value_that_comes_back_is_found_without_pins_and_shrunk():
    suite = key_scoping.suite.without_pins()
    with suite.running(SkipsWhatItHasSeen, parse_options({"seed": 0}, suite.laws)) as run:
        result = run.judge(suite.laws[MACHINE])
    assert result.verdict == "fail"
    assert result.detail.count("store.put(") == 3


def test_a_suite_without_pins_leaves_the_original_whole():
    name = "owners_never_see_each_other"
    (bare,) = key_scoping.suite.without_pins().laws[name].scripts
    assert not bare.pins
    assert key_scoping.suite.laws[name].scripts[0].pins


@pytest.mark.parametrize("value", ["", "aé", {}, {"n": 1}, [], [0]])
def test_variations_keep_their_type_and_mostly_differ(value):
    made = [variation(value, Random(seed)) for seed in range(40)]
    assert {type(it) for it in made} == {type(value)}
    assert sum(not same(it, value) for it in made) > 10
