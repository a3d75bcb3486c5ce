"""Every three calls are made in a row, whatever the seed."""

from itertools import product

import pytest

from memory_properties._suites.fixed_sequences import every_three_in_a_row


@pytest.mark.parametrize("count", range(1, 9))
def test_the_walk_holds_each_three_once(count):
    walk = every_three_in_a_row([*range(count)])
    threes = zip(walk, walk[1:], walk[2:], strict=False)
    assert sorted(threes) == list(product(range(count), repeat=3))


def test_a_mistake_in_one_order_of_calls_is_found_and_shrunk(check):
    source = """
    class SessionMemory(SessionMemory):
        calls = ()
        def recent(self):
            self.calls += ("recent",)
            return super().recent()
        def reset(self):
            self.calls += ("reset",)
            super().reset()
        def _save(self):
            self.calls = ()
            super()._save()
        def get(self, name):
            before, self.calls = self.calls[-2:], ()
            return "stale" if before == ("recent", "recent") else super().get(name)
    """
    report = check("reset", source)
    assert [*report["failed"]] == ["behaves_like_the_model", "holds_up_with_age"]
    assert report["failed"]["behaves_like_the_model"].count("store.") <= 6
