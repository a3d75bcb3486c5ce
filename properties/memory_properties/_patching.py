"""Replacing an attribute of a module or a class for a while."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def patched(owner: object, **replacements: object) -> Iterator[None]:
    """Like `unittest.mock.patch.multiple`, which would add asyncio's import to every check."""
    usual = {name: vars(owner)[name] for name in replacements}
    try:
        for name, replacement in replacements.items():
            setattr(owner, name, replacement)
        yield
    finally:
        for name, original in usual.items():
            setattr(owner, name, original)
