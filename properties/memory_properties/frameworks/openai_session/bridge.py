"""The sessions in one directory. Each is opened when a call first names it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from memory_properties.authoring import Bridge, Opener, show, show_call
from memory_properties.frameworks._releases import Release

RELEASE = Release(
    *("openai-agents", "0.28.0", "openai-agents", "agents.memory", "Session"),
    methods={"add_items": "items", "get_items": "limit", "pop_item": "", "clear_session": ""},
)
#: This session is opened at once, to see that the factory works. Any back end takes such an id.
FIRST = "00000000-0000-4000-8000-000000000000"


class Sessions(Bridge):
    def connect(self, open_: Opener) -> None:
        self._open, self._objects = open_, dict[tuple[str, bool], Any]()
        self.backend = RELEASE.admit(self._object(FIRST, second=False))

    def spell(self, method: str, args: Sequence[object], kwargs: Mapping[str, object]) -> str:
        if method not in RELEASE.methods:
            return super().spell(method, args, kwargs)
        named = {name: it for name, it in kwargs.items() if name != "second"}
        remark = "  # on a second object" * ("second" in kwargs)
        return show_call(f"[{show(args[0])}].{method}", args[1:], named) + remark

    def __getattr__(self, name: str) -> Any:
        if name in RELEASE.methods and hasattr(self.backend, name):
            return partial(self._call, name)
        return super().__getattr__(name)

    def _call(
        self, name: str, id: str, /, *args: object, second: bool = False, **kwargs: object
    ) -> Any:
        return getattr(self._object(id, second), name)(*args, **kwargs)

    def _object(self, id: str, second: bool) -> Any:
        if (id, second) not in self._objects:
            self._objects[id, second] = self._open(partial(self.factory, self.directory, id))
        return self._objects[id, second]
