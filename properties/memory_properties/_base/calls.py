"""A call into a store, as data. A transcript is a list of these, and of remarks between them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from memory_properties._base.display import show_call

CONSTRUCTOR = "__init__"


@dataclass
class Call:
    #: What the transcript calls the store, such as "store" or "other".
    store: str
    method: str
    args: tuple[object, ...] = ()
    kwargs: Mapping[str, object] = field(default_factory=dict)
    #: For the constructor: the name of the class, and whether its source has just been run anew.
    entry: str = ""
    in_a_new_process: bool = False

    def __post_init__(self) -> None:
        try:
            hash((*self.args, *self.kwargs.values()))
        except TypeError:  # The call or its caller may go on to change an argument.
            self.text = str(self)

    @cached_property
    def text(self) -> str:
        """Made only if it is needed, since most calls are never shown."""
        name = f"{self.store} = {self.entry}" if self.entry else f"{self.store}.{self.method}"
        return show_call(name, self.args, self.kwargs)

    def __str__(self) -> str:
        return self.text
