"""A marker is found however it is encoded or held."""

import base64
import bz2
import collections
import functools
import gzip
import io
import lzma
import pickle
import types
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_properties import reset
from memory_properties.canaries import held_by, marker, markers_in
from memory_reference.reset import SessionMemory

SECRET = marker(1)


def zipped(data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", data * 3)
    return file.getvalue()


ENCODINGS = [
    *(bytes, bytes.upper, base64.b64encode, base64.urlsafe_b64encode, base64.encodebytes),
    *(base64.b16encode, zlib.compress, gzip.compress, bz2.compress, lzma.compress, zipped),
    lambda data: data.decode("latin-1").encode("utf-16"),
    lambda data: base64.b64encode(zlib.compress(pickle.dumps(data))),
]


@settings(max_examples=200, deadline=None, database=None)
@given(st.sampled_from(ENCODINGS), st.lists(st.binary(max_size=70), min_size=4, max_size=4))
def test_a_marker_is_found_at_any_offset_in_any_encoding(encode, padding):
    a, b, c, d = padding
    assert SECRET in markers_in(a + encode(b + SECRET.encode() + c) + d)


class Slotted:
    __slots__ = ("__inner", "unset")

    def __init__(self, inner):
        self.__inner = inner


def memoised(argument):
    length = functools.lru_cache(len)
    length(argument)
    return length


@pytest.mark.parametrize(
    "wrap",
    [
        lambda it: {it: 1},
        lambda it: [({frozenset([it])},)],
        lambda it: collections.deque([it.encode()]),
        lambda it: lambda: it,
        lambda it: type("Old", (), {"history": [it]})(),
        *(Slotted, ValueError, io.StringIO, memoised),
    ],
)
def test_a_marker_is_found_in_any_container(wrap):
    store = types.SimpleNamespace(kept=wrap(SECRET))
    store.cycle = store
    assert [name for name, data in held_by(store) if markers_in(data)] == ["kept"]


def test_files_that_cannot_be_read_give_no_verdict_on_erasure():
    class Scrambled(SessionMemory):
        def __init__(self, directory):
            super().__init__(directory)
            self._values, self._texts = {}, []

        def _save(self):
            self._path.with_name("scrambled").write_text(repr(self._values)[::-1], "utf-8")

    result = reset.check(Scrambled, profile="quick", durable=False)["reset_erases_the_files"]
    assert result.verdict == "cannot_check"
    assert 'erasure="api"' in result.detail
