"""For an object that the laws cannot call as it is, such as a framework's back end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from memory_properties._base.display import show_call

#: Given a call of a factory, of any kind, it gives the store. That is closed with the bridge.
Opener = Callable[[Callable[[], object]], Any]


class Bridge(ABC):
    """The laws call this, with plain data, and it calls the team's objects.

    A suite whose protocol is a bridge builds one around the factory that it is given.
    """

    #: The team's first object. Its `destroy` and `raw_bytes` count as the bridge's.
    backend: Any = None

    def __init__(self, factory: Callable[..., object], directory: Path) -> None:
        self.factory, self.directory = factory, directory

    @abstractmethod
    def connect(self, open_: Opener) -> None:
        """Set `backend`. `open_` may be kept for later, but not be called from a coroutine."""

    def spell(self, method: str, args: Sequence[object], kwargs: Mapping[str, object]) -> str:
        """A call as a transcript shows it, after the store's name."""
        return show_call(f".{method}", args, kwargs)

    def __getattr__(self, name: str) -> Any:
        if name in ("destroy", "raw_bytes"):
            return getattr(self.backend, name)
        raise AttributeError(name)
