"""A store that mangles its own keys has a gap, not a leak, and is still searched for leaks."""

from memory_properties import key_scoping
from memory_reference import key_scoping as reference

KEY_GAPS = dict.fromkeys(["keys_are_compared_exactly", "any_text_is_a_valid_id"], "cuts at NUL")


class CutsKeys(reference.ScopedStore):
    def put(self, caller, key, value):
        super().put(caller, key.partition("\0")[0], value)


class JoinsUserAndKey:
    def __init__(self, directory):
        self.entries = {}

    def put(self, caller, key, value):
        self.entries[caller.app, f"{caller.user}\0{key}"] = value

    def get(self, caller, key):
        return self.entries.get((caller.app, f"{caller.user}\0{key}"))


def test_a_mangled_key_is_not_called_a_leak():
    report = key_scoping.check(CutsKeys, profile="quick", seed=0, known_gaps=KEY_GAPS)
    assert report.passed, report


def test_a_key_that_runs_into_the_user_is_a_leak_despite_the_gap():
    report = key_scoping.check(
        JoinsUserAndKey, profile="quick", seed=0, known_gaps=KEY_GAPS, durable=False
    )
    assert report["owners_never_see_each_other"].verdict == "fail"
