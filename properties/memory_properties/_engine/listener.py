"""Hooks through which a supervisor follows a run. In a team's own process they do nothing."""

from memory_properties._base.calls import Call
from memory_properties._base.report import Result


class Listener:
    def law_started(self, name: str) -> None:
        """A property is about to be judged."""

    def example_started(self) -> None:
        """The transcript starts again."""

    def logged(self, line: Call | str) -> None:
        """The transcript gained a line."""

    def call_started(self, limit: float | None = None) -> None:
        """The solution's code runs from now on, for `limit` seconds if not the usual limit."""

    def call_ended(self) -> None:
        """The solution's code has returned or raised."""

    def judged(self, result: Result) -> None:
        """A property has its verdict. A later one for the same name replaces it."""

    def output(self) -> str:
        """What the solution has printed during this example."""
        return ""
