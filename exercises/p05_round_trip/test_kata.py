"""Exercise p5. The task is in README.md."""

from hypothesis import given
from hypothesis import strategies as st
from kata import Shelf

json_values = st.integers()


@given(value=json_values)
def test_a_value_comes_back(tmp_path, value):
    shelf = Shelf(tmp_path)
    shelf.save(value)
    assert shelf.load() == value
