"""`embed` keeps the promises of kata 16, and its vectors are found in every listed form."""

import base64
import json
import pickle
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_properties import search_index
from memory_properties.vectors import DIMENSIONS, embed, similarity, vector_finder
from team.stores import judge, reference

FORMS = [
    lambda it: json.dumps(it).encode(),
    lambda it: " ".join(f"{part:.4f}" for part in it).encode(),
    lambda it: ",".join(f"{part:e}" for part in it).encode(),
    lambda it: base64.b64encode(struct.pack("<16f", *it)),
    lambda it: zlib.compress(json.dumps(it).encode()),
    *(lambda it, how=how: struct.pack(how, *it) for how in ("<16f", ">16f", "<16d", ">16d")),
    *(lambda it, how=how: pickle.dumps(it, how) for how in (0, 2, 5)),
]


@settings(deadline=None, database=None)
@given(st.lists(st.text(), min_size=2, max_size=2, unique=True))
def test_vectors_are_exact_distinct_and_never_far_apart(texts):
    first, second = map(embed, texts)
    assert len(first) == DIMENSIONS and sum(part * part for part in first) == 1
    assert all(part > 0 and (part * 256).is_integer() for part in first)
    assert first != second
    assert 0.3 <= similarity(*texts) == sum(a * b for a, b in zip(first, second, strict=True))


@settings(max_examples=200, deadline=None, database=None)
@given(st.sampled_from(FORMS), st.text(), st.binary(max_size=40), st.binary(max_size=40))
def test_a_vector_is_found_at_any_offset_and_no_other_is(form, text, before, after):
    find = vector_finder([text, text + "x"])
    assert find(before + form(embed(text)) + after) == {text}


def test_vectors_in_a_form_that_the_scan_cannot_read_are_no_pass():
    class Scrambles(reference(search_index)):
        def __init__(self, directory, embed):
            super().__init__(directory, lambda text: [part * 1000 for part in embed(text)])

    result = judge(search_index, Scrambles, "old_vectors_are_erased")["old_vectors_are_erased"]
    assert result.verdict == "cannot_check" and "A vector could not be seen" in result.detail


@pytest.mark.parametrize("erasure", ["open", "closed"])
def test_a_vector_that_outlives_its_text_is_reported_alone(erasure):
    class KeepsVectors(reference(search_index)):
        def _content(self, text):
            with self._path.with_name("index").open("ab") as file:
                file.write(struct.pack("<16f", *embed(text)))
            return super()._content(text)

    laws = "old_text_is_erased", "old_vectors_are_erased"
    text, vector = judge(search_index, KeepsVectors, *laws, erasure=erasure).properties
    assert (text.verdict, vector.verdict) == ("pass", "fail")
    assert 'still has its vector in the file "index"' in vector.detail
