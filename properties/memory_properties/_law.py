"""A named property: a script, the strategies that feed it, and its pinned arguments."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import cleandoc
from typing import Any, Literal, TypeVar

from hypothesis.strategies import SearchStrategy

Script = TypeVar("Script", bound=Callable[..., None])

MACHINE = "behaves_like_the_model"
REOPENING = ("survives_reopening", "reopening_keeps_only_the_durable_tier")


@dataclass(frozen=True)
class Law:
    #: Takes the kata's machine, then the arguments. Its name is the property's name. Its
    #: docstring's first paragraph is the law; a second one is shown under a counterexample.
    script: Callable[..., None]
    given: Mapping[str, SearchStrategy[Any]]
    #: The methods without which it means nothing.
    needs: tuple[str, ...]
    #: The awkward input that it is about. If it is a gap, the state machine uses plain input.
    about: Literal["ids", "keys", "values", "both"] | None = None

    @property
    def name(self) -> str:
        return self.script.__name__

    @property
    def is_machine(self) -> bool:
        return self.name == MACHINE

    @property
    def awkward_kinds(self) -> frozenset[str]:
        """The kinds of input that `about` covers."""
        wider = {"ids": ["ids", "keys"], "both": ["ids", "keys", "values"]}
        return frozenset(wider.get(self.about, [self.about]) if self.about else ())

    @property
    def statement(self) -> str:
        return self._paragraphs()[0]

    @property
    def advice(self) -> str:
        return "\n".join(self._paragraphs())

    @property
    def pinned(self) -> list[dict[str, Any]]:
        """The arguments that always run. A script that takes none is pinned as it stands."""
        return getattr(self.script, "pins", [] if self.given else [{}])

    def _paragraphs(self) -> list[str]:
        return [
            " ".join(each.split()) for each in cleandoc(self.script.__doc__ or "").split("\n\n")
        ]


def pin(**arguments: Any) -> Callable[[Script], Script]:
    """Like Hypothesis's `@example`: a known kind of counterexample is never left to luck."""

    def add(script: Script) -> Script:
        vars(script).setdefault("pins", []).insert(0, arguments)
        return script

    return add
