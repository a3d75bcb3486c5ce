"""Released programs import this as `memory_properties._common_laws`."""

from typing import Any

from memory_properties import authoring


def add_common_laws(suite: authoring.Suite[Any], tour: Any, moves: Any = ()) -> None:
    authoring.add_common_laws(suite, tour, moves)
