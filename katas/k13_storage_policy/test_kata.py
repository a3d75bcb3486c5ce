"""Your own tests for kata 13, which `pytest test_kata.py` runs. They are about the judge."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from memory_properties.policy import judge

POLICY = Path(__file__).with_name("policy.md").read_text(encoding="utf-8-sig")


@given(before=st.integers(0, 5), after=st.integers(0, 5))
def test_blank_lines_around_a_policy_do_not_change_its_verdict(before, after):
    assert judge("\n" * before + POLICY + "\n" * after).accepted == judge(POLICY).accepted


# One more for you to write: putting a table's rows in another order never changes whether it is
# accepted. st.permutations will give you the orders.
