"""Exercise p4: a model answer."""

from hypothesis import given
from hypothesis import strategies as st
from kata import search

words = st.sampled_from(["tea", "teas", "steam", "cat"])
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)
lists_of_notes = st.lists(phrases, max_size=6)


@given(query=phrases, more=words)
def test_a_note_with_every_word_is_found(query, more):
    note = f"{more} {query}"
    assert search([note], query) == [note]


@given(notes=lists_of_notes, query=phrases)
def test_the_case_of_the_query_makes_no_difference(notes, query):
    assert sorted(search(notes, query.upper())) == sorted(search(notes, query))


@given(notes=lists_of_notes, query=words)
def test_each_note_is_judged_alone(notes, query):
    one_by_one = [found for note in notes * 2 for found in search([note], query)]
    assert sorted(search(notes * 2, query)) == sorted(one_by_one)


@given(notes=lists_of_notes, query=phrases, more=words)
def test_a_longer_query_finds_nothing_new(notes, query, more):
    assert set(search(notes, f"{query} {more}")) <= set(search(notes, query))
