"""Telling a framework that has changed from a back end that is wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from inspect import signature
from typing import Any

from memory_properties import UsageError


@dataclass(frozen=True)
class Release:
    """The release of a framework that a suite was written against."""

    package: str
    version: str
    #: The extra of this project that installs it.
    extra: str
    module: str
    interface: str
    #: The methods that the suite calls, each with the parameters that it passes.
    methods: Mapping[str, str]

    def load(self) -> type:
        """The framework's interface. Raises `UsageError` if it is missing, or has changed."""
        try:
            interface: type = getattr(import_module(self.module), self.interface)
        except (ImportError, AttributeError) as error:
            if self.installed is None:
                raise UsageError(
                    f"This suite needs {self.package}: pip install 'memory-katas[{self.extra}]'"
                ) from None
            raise self._changed(str(error)) from None
        if changes := [*self._changes(interface)]:
            raise self._changed("; ".join(changes))
        return interface

    def admit(self, backend: object) -> Any:
        """`backend`, unless it is plainly something else. It need not inherit from anything."""
        if isinstance(backend, type):
            raise TypeError(f"it gave the class {backend.__name__}, and not an instance")
        missing = [name for name in self.methods if not hasattr(backend, name)]
        if len(missing) > len(self.methods) / 2:
            kind = type(backend).__name__
            raise TypeError(
                f"it gave a {kind}, which is no {self.interface}: it has no {missing[0]}"
            )
        return backend

    @property
    def installed(self) -> str | None:
        try:
            return version(self.package)
        except PackageNotFoundError:
            return None

    @property
    def caveat(self) -> str:
        if self.installed in (None, self.version):
            return ""
        return f"The laws are those of {self.package} {self.version}, and this is {self.installed}."

    def _changes(self, interface: type) -> Iterator[str]:
        for name, passed in self.methods.items():
            if not hasattr(interface, name):
                yield f"it has no {name}"
                continue
            _, *parameters = signature(getattr(interface, name)).parameters.values()
            named = [it for it in parameters if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)]
            required = {it.name for it in named if it.default is it.empty}
            for gone in sorted({*passed.split()} - {it.name for it in named}):
                yield f"{name} takes no {gone}"
            for new in sorted(required - {*passed.split()}):
                yield f"{name} needs {new}"

    def _changed(self, how: str) -> UsageError:
        return UsageError(
            f"{self.interface} in {self.package} {self.installed} is not the interface that this "
            f"suite knows from {self.version}: {how}. No verdict would mean anything. Install "
            "that release, or a release of memory-katas that knows yours."
        )
