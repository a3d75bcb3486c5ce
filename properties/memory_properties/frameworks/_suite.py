"""A suite for a framework's interface: lenient where that is silent, and stricter on request."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from inspect import signature
from typing import Any, TypeVar

from memory_properties import UsageError
from memory_properties.authoring import Suite
from memory_properties.frameworks._machine import BackendMachine
from memory_properties.frameworks._releases import Release
from memory_properties.runner import Law, Options, Run

M = TypeVar("M", bound=BackendMachine)


def _option_for(law: Law) -> str | None:
    """The option that asks for a law, if it is not checked by default."""
    if law.about == "files":
        return "crashes"
    return "erasure" if law.name == "deleted_text_is_erased" else None


def _requests(options: Options) -> dict[str, bool]:
    return {"erasure": options.erasure != "api", "crashes": options.crashes}


class FrameworkSuite(Suite[M]):
    release: Release
    #: The parameters of a team's factory.
    takes: tuple[str, ...] = ("directory",)

    def options(self, given: Mapping[str, Any]) -> Options:
        __tracebackhide__ = True
        chosen = {name: value for name, value in given.items() if value is not None}
        return super().options({**given, "level": "safety", "erasure": "api", **chosen})

    @property
    def laws(self) -> Mapping[str, Law]:
        return {name: law for name, law in super().laws.items() if not _option_for(law)}

    def laws_for(self, options: Options) -> list[Law]:
        asked = {name for name, is_asked in _requests(options).items() if is_asked}
        usual = [law for law in super().laws_for(options) if not _option_for(law)]
        return usual + [law for law in self.all_laws.values() if _option_for(law) in asked]

    def caveat_for(self, options: Options) -> str:
        unasked = " and ".join(name for name, asked in _requests(options).items() if not asked)
        sentences = [self.release.caveat, f"Not asked for: {unasked}." * bool(unasked)]
        return " ".join(filter(None, [*sentences, super().caveat_for(options)]))

    def require_callable(self, factory: Any) -> None:
        __tracebackhide__ = True
        wanted = f"{self.name} needs a function from ({', '.join(self.takes)}) to your"
        if not callable(factory):
            raise UsageError(f"{wanted} {self.release.interface}, not a {type(factory).__name__}.")
        try:
            first = next(iter(signature(factory).bind(*self.takes).arguments))
        except ValueError:  # It has no signature that Python can read.
            return
        except TypeError:
            first = None
        if first is None or first in self.takes[1:]:
            names = ", ".join(signature(factory).parameters)
            raise UsageError(f"{wanted} {self.release.interface}. This takes ({names:.60}).")

    @contextmanager
    def running(self, factory: Callable[..., object], options: Options) -> Iterator[Run]:
        self.prepare()
        with super().running(factory, options) as run:
            yield run

    def prepare(self) -> None:
        """Import the framework now, since that can take longer than a call may."""
        self.release.load()
