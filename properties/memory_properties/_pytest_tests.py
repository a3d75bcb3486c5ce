"""A suite as a pytest class: a thin layer over `Run`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pytest

from memory_properties._async import outside_any_loop
from memory_properties._law import Law
from memory_properties._options import Options
from memory_properties._suite import Factory, Suite


def make_tests(
    suite: Suite[Any], factory: Factory | None, fixture: str | None, options: Options
) -> type:
    def make_test(law: Law) -> Callable[..., None]:
        def test(self: object, request: pytest.FixtureRequest) -> None:
            chosen = factory if fixture is None else request.getfixturevalue(fixture)
            assert chosen is not None
            with suite.running(chosen, replace(options)) as run:
                result = outside_any_loop(lambda: run.judge(law))
            if result.verdict == "known_gap":
                pytest.xfail(str(result.reason))
            if result.obstacle == "method":
                pytest.skip(result.detail)
            if result.verdict != "pass":
                pytest.fail(f"{result}\n  Seed: {run.seed}", pytrace=False)

        test.__doc__ = law.statement
        return test

    tests = {f"test_{law.name}": make_test(law) for law in suite.laws_for(options)}
    return type(f"Test{suite.entry}", (), tests)
