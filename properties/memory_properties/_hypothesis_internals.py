"""The one place that reaches into Hypothesis, for a switch that it does not offer in public.

Hypothesis draws on the constants in whatever project files are loaded. A seed would then mean
something else in each project and after each edit. If a release moves what we patch, checks go on
without the patch, and each report says so.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import hypothesis

from memory_properties._patching import patched

_MODULE = "hypothesis.internal.conjecture.providers"
_HOOK = "_get_local_constants"


@contextmanager
def no_local_constants() -> Iterator[None]:
    if (providers := _providers()) is None:
        yield
        return
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        with patched(providers, **{_HOOK: providers.Constants}):
            yield
    finally:
        providers.CONSTANTS_CACHE.cache.clear()


def doubts_about_seeds() -> list[str]:
    """A note for the report, if the patch cannot be made."""
    if _providers() is not None:
        return []
    return [
        f"With Hypothesis {hypothesis.__version__}, a seed may give other examples after an edit "
        "or in another project. Upgrade memory-katas, or install an earlier Hypothesis."
    ]


def _providers() -> Any:
    """The module to patch, if all that we use of it is still as we know it."""
    try:
        module = import_module(_MODULE)
        module.Constants()
        used = getattr(module, _HOOK), module.CONSTANTS_CACHE.cache.clear
    except (ImportError, AttributeError, TypeError):
        return None
    return module if all(map(callable, used)) else None
