"""Exercise p3. The task is in README.md."""

from hypothesis import given
from hypothesis import strategies as st
from kata import pack

# Small numbers, so that sums often land exactly on the budget.
memories = st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 5), min_size=2)
budgets = st.integers(0, 10)


@given(sizes=memories, budget=budgets)
def test_it_takes_whatever_fits_in_turn(sizes, budget):
    expected, room = [], budget
    for name, size in sizes.items():
        if size <= room:
            expected.append(name)
            room -= size
    assert pack(sizes, budget) == expected
