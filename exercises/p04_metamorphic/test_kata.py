"""Exercise p4. The task is in README.md."""

from hypothesis import given
from hypothesis import strategies as st
from kata import search

# Few words, so that notes and queries often share some.
words = st.sampled_from(["tea", "teas", "steam", "cat"])
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)
lists_of_notes = st.lists(phrases, max_size=6)


@given(query=phrases, more=words)
def test_a_note_with_every_word_is_found(query, more):
    note = f"{more} {query}"
    assert search([note], query) == [note]
