"""A `BaseStore`, whose items come back as dicts."""

from importlib import import_module
from typing import Any

from memory_properties.authoring import show_call
from memory_properties.frameworks._releases import Release
from memory_properties.frameworks._twins import Twins

RELEASE = Release(
    *("langgraph-checkpoint", "4.4.2", "langgraph", "langgraph.store.base", "BaseStore"),
    methods={
        "put": "namespace key value",
        "get": "namespace key",
        "delete": "namespace key",
        "search": "namespace_prefix filter limit offset",
        "list_namespaces": "prefix suffix max_depth limit offset",
        "batch": "ops",
        "abatch": "ops",
    },
)


class Operation:
    """Stands for one of the framework's, such as `GetOp(namespace, key)`."""

    def __init__(self, kind: str, *args: object, **kwargs: object) -> None:
        self.kind, self.args, self.kwargs = kind, args, kwargs

    def __repr__(self) -> str:
        return show_call(self.kind, self.args, self.kwargs)


class Store(Twins):
    RELEASE = RELEASE
    METHODS = ("put", "get", "delete", "search", "list_namespaces", "batch")
    #: Those of an item that a law is given.
    fields: tuple[str, ...] = ("namespace", "key", "value")

    def real(self, argument: object) -> object:
        if isinstance(argument, list):
            return [*map(self.real, argument)]
        if isinstance(argument, Operation) and argument.kind == "iter":
            return map(self.real, argument.args[0])  # type: ignore[call-overload]
        if isinstance(argument, Operation):
            kind = getattr(import_module(RELEASE.module), argument.kind)
            return kind(*argument.args, **argument.kwargs)
        return argument

    def plain(self, answer: Any) -> object:
        if isinstance(answer, list):
            return [*map(self.plain, answer)]
        if hasattr(answer, "namespace"):
            return {name: getattr(answer, name) for name in self.fields}
        return answer
