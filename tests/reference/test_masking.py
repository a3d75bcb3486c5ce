"""Kata 4's linear pattern masks exactly what a plain search for each address and key would."""

import re
from itertools import product
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from memory_dojo.catalog import find_kata
from memory_properties.refused_fields import stored_form
from memory_reference.refused_fields import Notebook

ADDRESS = r"[A-Za-z0-9._+-]+@([A-Za-z0-9-]+\.)+[A-Za-z]{2,}"
KEY = r"(?<![A-Za-z0-9_-])sk-[A-Za-z0-9_-]{20,}"
PLAIN_SEARCH = re.compile(f"{ADDRESS}|{KEY}")
A_KEY = "sk-" + "x" * 20
README_ADDRESSES = re.compile(
    re.search(r"^addresses +(\S+)$", find_kata("4").readme.read_text("utf-8"), re.MULTILINE)[1]
)

by_the_reference = Notebook(Path(), keep=[], refuse=[])._clean_text


def by_the_readme(text):
    text = README_ADDRESSES.sub(lambda found: "[refused]" * found[0].count("@"), text)
    return re.sub(KEY, "[refused]", text)[:60]


def by_the_model(text):
    return stored_form({"text": text}, ["text"], [])["text"]


def assert_all_agree(text):
    expected = PLAIN_SEARCH.sub("[refused]", text)[:60]
    assert by_the_reference(text) == by_the_readme(text) == by_the_model(text) == expected, text


def test_every_short_text_is_masked_alike():
    """Six pieces are enough for three addresses that touch, or for two and a key."""
    for length in range(7):
        for pieces in product(["a", "1", ".", "+", "@", "@b.co", A_KEY], repeat=length):
            assert_all_agree("".join(pieces))


@settings(deadline=None, derandomize=True, max_examples=1000)
@given(st.lists(st.sampled_from([*"aZ1._+-@ é", "a@b.co", ".co", "sk-", A_KEY]), max_size=16))
@example(["a@b.co+c@d.com"])
@example(["a@b.co1x@d.com"])
@example([A_KEY, "a@b.co"])
@example([A_KEY, "@b.co.", A_KEY])
def test_longer_texts_are_masked_alike(pieces):
    assert_all_agree("".join(pieces))


@pytest.mark.slow
@pytest.mark.parametrize("mask", [by_the_reference, by_the_readme])
@pytest.mark.parametrize("start", ["", "a@", "a@b.co1"])
@pytest.mark.parametrize("unit", ["a", "a@", "a.", "aa1", "a-", "sk-", ".sk-", "a@b.co+"])
def test_a_megabyte_of_near_misses_is_searched_to_its_end(mask, start, unit):
    """A quadratic search would need a quarter of an hour for most of these."""
    expected = PLAIN_SEARCH.sub("[refused]", start + unit * 100)[:60]
    assert mask(start + unit * (1_000_000 // len(unit))) == expected
