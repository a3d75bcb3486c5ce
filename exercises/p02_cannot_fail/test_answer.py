"""Exercise p2: a model answer."""

from hypothesis import given
from hypothesis import strategies as st
from kata import without_repeats

lists_of_facts = st.lists(st.sampled_from(["cat", "tea", "Oslo"]))


@given(facts=lists_of_facts)
def test_no_fact_comes_twice(facts):
    answer = without_repeats(facts)
    assert len(answer) == len(set(answer))  # It was a set on both sides, and so always true.


@given(facts=lists_of_facts)
def test_no_fact_is_lost(facts):
    # The loop was over the answer, which says only that nothing is invented.
    assert set(without_repeats(facts)) == set(facts)


@given(facts=lists_of_facts)  # They were sorted, so that every sensible order was the same.
def test_the_order_is_kept(facts):
    places = [facts.index(fact) for fact in without_repeats(facts)]
    assert places == sorted(places)
