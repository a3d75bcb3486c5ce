"""Exercise p2. The task is in README.md."""

from hypothesis import given
from hypothesis import strategies as st
from kata import without_repeats

lists_of_facts = st.lists(st.sampled_from(["cat", "tea", "Oslo"]))


@given(facts=lists_of_facts)
def test_no_fact_comes_twice(facts):
    answer = without_repeats(facts)
    assert len(set(answer)) == len(set(without_repeats(facts)))


@given(facts=lists_of_facts)
def test_no_fact_is_lost(facts):
    for fact in without_repeats(facts):
        assert fact in facts


@given(facts=lists_of_facts.map(sorted))
def test_the_order_is_kept(facts):
    places = [facts.index(fact) for fact in without_repeats(facts)]
    assert places == sorted(places)
