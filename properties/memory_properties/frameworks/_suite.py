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

#: The law that the option `erasure` asks for.
ERASURE = "deleted_text_is_erased"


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
        laws = super().laws.items()
        return {name: it for name, it in laws if it.about != "files" and name != ERASURE}

    def laws_for(self, options: Options) -> list[Law]:
        def is_asked_for(law: Law) -> bool:
            if law.about == "files":
                return options.crashes
            return law.name != ERASURE or options.erasure != "api"

        usual = super().laws_for(options)
        further = [it for it in self.all_laws.values() if it.about == "files" or it.name == ERASURE]
        return [*filter(is_asked_for, [*(it for it in usual if it not in further), *further])]

    def caveat_for(self, options: Options) -> str:
        asked = {"erasure": options.erasure != "api", "crashes": options.crashes}
        unasked = " and ".join(name for name, is_asked in asked.items() if not is_asked)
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
