"""An embedding that needs no model, and whose vectors can be found again in a store's bytes.

A vector is 16 whole numbers of 256ths, and its length is exactly 1. So cosine, dot product and
distance all agree, and neither normalising it nor keeping it in 32 bits changes a digit.
"""

import hashlib
import re
import struct
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, count
from operator import mul

from memory_properties.canaries import unwrappings

__all__ = ["DIMENSIONS", "embed", "similarity", "vector_finder"]

DIMENSIONS = 16
_UNIT = 256
#: With every part between these, any two vectors have a similarity above 0.3.
_LEAST, _MOST = 18, 128
#: The part for each random byte. Most are small, which keeps vectors apart.
_PART = bytes(_LEAST + round((_MOST - _LEAST) * (byte / 255) ** 2) for byte in range(256))


def embed(text: str) -> list[float]:
    """The same vector for the same text, and an unrelated one for any other."""
    return [part / _UNIT for part in _parts(text)]


def similarity(first: str, second: str) -> float:
    """The cosine of the two texts' vectors."""
    product: int = sum(map(mul, _parts(first), _parts(second)))
    return product / _UNIT**2


@lru_cache(maxsize=2**14)
def _parts(text: str) -> bytes:
    """Draw all parts but two, until two can be found that make the length exact."""
    seed = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    for attempt in count():
        drawn = hashlib.shake_128(b"%d%b" % (attempt, seed)).digest(DIMENSIONS - 2).translate(_PART)
        if pair := _pairs().get(_UNIT**2 - sum(map(mul, drawn, drawn))):
            turn = seed[0] % DIMENSIONS
            return (drawn + pair)[turn:] + (drawn + pair)[:turn]
    raise AssertionError("count() has no end")


@cache
def _pairs() -> dict[int, bytes]:
    """Two parts, by the sum of their squares."""
    pairs = combinations_with_replacement(range(_LEAST, _MOST + 1), 2)
    return {a * a + b * b: bytes([a, b]) for a, b in pairs}


def vector_finder(texts: Collection[str]) -> Callable[[bytes], set[str]]:
    """A function that gives those of `texts` whose vector is in some bytes.

    It reads every number that could be a part, and passes over what lies between them. So one scan
    finds packed floats, a pickle, JSON and a table with a column for each part.
    """
    # The first and the last are left out, since they may have run into their neighbours.
    wanted = {_parts(text)[1:-1]: text for text in texts}

    def find(data: bytes) -> set[str]:
        runs = (run for unwrapped in unwrappings(data) for run in _runs(unwrapped))
        windows = (run[at : at + DIMENSIONS - 2] for run in runs for at in range(len(run)))
        return {wanted[window] for window in windows if window in wanted}

    return find


_DECIMAL = re.compile(rb"\.\d{1,30}(?:[eE]-\d\d?)?")
#: A part has so few binary digits that, with its least byte first, a float starts with zeros.
_FLOATS = {"f": re.compile(rb"\0\0.[=>?]", re.DOTALL), "d": re.compile(rb"\0{5}..\?", re.DOTALL)}


def _runs(data: bytes) -> Iterator[bytes]:
    """The parts in `data`, in the order in which they stand, for each way to write a number."""
    yield _as_parts([_decimal(data, found) for found in _DECIMAL.finditer(data)])
    if data.count(b"\0\0") >= DIMENSIONS - 2:
        for code, pattern in _FLOATS.items():
            for order in (1, -1):  # Read backwards, the other byte order is this one.
                packed = b"".join(pattern.findall(data[::order]))
                yield _as_parts([it for (it,) in struct.iter_unpack("<" + code, packed)])[::order]


def _decimal(data: bytes, fraction: re.Match[bytes]) -> float:
    before = data[fraction.start() - 1 : fraction.start()]
    return float(before * before.isdigit() + fraction[0])


def _as_parts(numbers: list[float]) -> bytes:
    """Each number that is a part, perhaps rounded to four decimals."""
    scaled = (it * _UNIT for it in numbers)
    return bytes(
        round(it) for it in scaled if _LEAST - 1 < it < _MOST + 1 and (it + 0.02) % 1 < 0.04
    )
