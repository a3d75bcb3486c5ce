"""Exercise p6: a model answer."""

from hypothesis import assume, event, given
from hypothesis import strategies as st
from kata import Notes

ids = st.text("abcdefgh12345678", min_size=1, max_size=4)


@st.composite
def pairs(draw):
    word, more = draw(ids), draw(ids)
    kinds = {
        "one starts the other": (word, word + more),
        "one ends the other": (word, more + word),
        "another letter case": (f"a{word}", f"A{word}"),
        "a space at the end": (word, f"{word} "),
        "long, and alike until the end": (word * 99 + "a", word * 99 + "b"),
        "other punctuation": (f"{word}.{more}", f"{word}/{more}"),
    }
    kind = draw(st.sampled_from(sorted(kinds)))
    event(kind)
    return kinds[kind]


@given(pair=pairs())
def test_no_user_sees_anothers_notes(pair):
    first, second = pair
    assume(first != second)
    notes = Notes()
    notes.add(first, "mine")
    notes.add(second, "yours")
    assert (notes.of(first), notes.of(second)) == (["mine"], ["yours"])
