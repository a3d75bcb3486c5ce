"""Exercise p3: a model answer."""

from hypothesis import given
from hypothesis import strategies as st
from kata import pack

memories = st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 5), min_size=2)
budgets = st.integers(0, 10)


@given(sizes=memories, budget=budgets)
def test_the_choice_is_valid_and_leaves_no_room(sizes, budget):
    argument = dict(sizes)  # The claims below must not rest on something that the code can change.
    chosen = pack(argument, budget)
    assert argument == sizes

    # The invariants.
    assert set(chosen) <= set(sizes)
    assert len(chosen) == len(set(chosen))
    room = budget - sum(sizes[name] for name in chosen)
    assert room >= 0

    # The postcondition.
    assert all(size > room for name, size in sizes.items() if name not in chosen)
