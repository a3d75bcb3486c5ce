"""The laws that hold for every kata."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from memory_properties._errors import Escaped, Raised, Violation
from memory_properties._law import pin
from memory_properties._machine import Machine
from memory_properties._suite import Suite
from memory_properties._walks import walks

M = TypeVar("M", bound=Machine[Any])


def add_common_laws(
    suite: Suite[M],
    tour: Callable[[M, str, str], None],
    moves: Sequence[Callable[[M, int], None]] = (),
) -> None:
    """End `suite` with the laws that all katas share, and with its state machine.

    `tour(m, name, value)` calls every method that writes, with `name` wherever an id goes,
    and leaves `value` stored. `moves` are a few steps on the same data, the main write first, each
    given a new number. With reopening, they are walked through in fixed orders.
    """

    def values_are_copied(m: M) -> None:
        """Changing an argument or a result afterwards changes nothing stored.

        Is the caller holding the very list or dict that you keep?
        """
        m.trial.scribbling = True
        tour(m, "k", "v")
        for _ in range(2):
            m.agree()
            m.agree()
            m.reopen()

    if values_are_copied.__name__ not in suite.laws:
        suite.law()(values_are_copied)

    @suite.law()
    def instances_share_nothing(m: M) -> None:
        """Two stores in one process, on different directories or on none, share nothing.

        Is anything kept on the class, in a global, in a default argument or in a cache?
        """
        m.trial.one_load = True
        other = type(m)(m.trial)
        for value in ("one", "two"):
            tour(m, "k", value)
            other.agree()
            tour(other, "k", "other" + value)
            m.agree()
            m.reopen()
            m.agree()
        other.reopen()
        other.agree()

    @suite.law()
    @pin(name="k")
    @pin(name="../k")
    @pin(name="..")
    @pin(name="../../k")
    @pin(name="../decoy")
    @pin(name=None)
    def stays_inside_its_directory(m: M, name: str | None) -> None:
        """A store changes nothing outside its directory and leaves nothing there, whatever the id.

        An id is text, not a path: joined to a folder, "..", "" or a leading "/" leads out of it.
        """
        m.trial.judged = True
        try:
            tour(m, name or str(m.trial.sandbox.decoy), "v")
            m.finish()
        except Escaped:
            raise
        except Violation:
            m.trial.log("# a wrong answer or an error here is the business of other properties")
        for handle in m.trial.handles:
            with suppress(Raised):
                handle.finish()

    steps: list[Callable[[M, int], None]] = [
        *moves,
        lambda m, _: m.agree(),
        lambda m, _: m.reopen(),
    ]

    def behaves_like_the_model(m: M, walk: list[int]) -> None:
        """Through any sequence of calls, the store answers as a small, obvious model does."""
        if not moves:
            tour(m, "k", "v")
        for number, move in enumerate(walk):
            steps[move](m, number)

    for each in reversed(walks(len(moves), reopening=suite.has_directory)):
        pin(walk=each)(behaves_like_the_model)
    suite.law()(behaves_like_the_model)
