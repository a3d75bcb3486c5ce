"""Exercise p5: a model answer."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import Shelf

numbers = st.integers() | st.floats(allow_nan=False, allow_infinity=False)
json_values = st.recursive(
    st.none() | st.booleans() | numbers | st.text(),
    lambda children: st.lists(children) | st.dictionaries(st.text(), children),
    max_leaves=8,
)


def as_text(value):
    """Unlike the values themselves, these texts tell True from 1."""
    return json.dumps(value, sort_keys=True)


@given(value=json_values)
def test_a_value_comes_back(value):
    with TemporaryDirectory() as name:
        directory = Path(name)
        Shelf(directory).save(value)
        assert as_text(Shelf(directory).load()) == as_text(value)
