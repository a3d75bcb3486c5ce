"""The methods that released machines use, each a thin alias of what took its place.

The modules that they import are in `memory_properties/_released`.
"""

from collections.abc import Callable, Collection
from typing import Any

from memory_properties._base.display import show_mismatch
from memory_properties._base.errors import Violation
from memory_properties._base.values import in_order, same
from memory_properties._engine.asserts import claims
from memory_properties._engine.example import Example
from memory_properties._engine.refusals import expect_error, expect_refusal


class ReleasedNames:
    """Part of every `Machine`. New code has `assert`, and the declarations of `step`."""

    example: Example
    assert_matches_model: Callable[..., None]

    expect_error, expect_refusal = staticmethod(expect_error), staticmethod(expect_refusal)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "agree" in vars(cls):
            cls.assert_matches_model = vars(cls)["agree"]

    def agree(self) -> None:
        self.assert_matches_model()

    def checks(self, law: str) -> bool:
        return self.example.is_checking(law)

    def trusts(self, law: str) -> bool:
        return self.example.can_rely_on(law)

    def expect(self, got: object, expected: object) -> None:
        self.require(same(got, expected), lambda: show_mismatch(got, expected))

    def expect_any_order(self, got: object, expected: Collection[str]) -> None:
        self.expect(in_order(got), sorted(expected))

    def require(self, holds: bool, problem: Callable[[], str]) -> None:
        if not claims.held(holds):
            raise Violation(problem())
