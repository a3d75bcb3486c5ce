"""The laws that hold for every store."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from memory_properties._base.errors import Escaped, Hung, StoreRaised, Violation
from memory_properties._engine.asserts import claims
from memory_properties._engine.law import COPIES, STATE_MACHINE, pin
from memory_properties._engine.machine import Machine
from memory_properties._suites.fixed_sequences import fixed_sequences
from memory_properties._suites.store_suite import Suite

M = TypeVar("M", bound=Machine[Any])


def checks_copies(m: Machine[Any]) -> bool:
    return COPIES in m.example.progress.suite_laws and m.is_checking(COPIES)


def add_common_laws(
    suite: Suite[M],
    exercise_every_write: Callable[[M, str, str], None],
    operations: Sequence[Callable[[M, int], None]] = (),
) -> None:
    """Add the laws about copying, about instances and about staying in the directory.

    `exercise_every_write(m, name, value)` calls each method that writes, with `name` wherever an id
    goes, and leaves `value` stored. `operations` are a few calls on the same data, the main write
    first, each given a new number. The state machine starts with fixed sequences of these and of
    reopening.
    """

    def values_are_copied(m: M) -> None:
        """Changing an argument or a result afterwards changes nothing stored.

        Is the caller holding the very list or dict that you keep?
        """
        m.example.mutating_arguments = True
        exercise_every_write(m, "k", "v")
        for _ in range(2):
            m.assert_matches_model()
            m.assert_matches_model()
            m.reopen()

    if not suite.has_law(COPIES):  # A kata may have one of its own.
        suite.law()(values_are_copied)

    @suite.law()
    def instances_share_nothing(m: M) -> None:
        """Two stores in one process, on different directories or on none, share nothing.

        Is anything kept on the class, in a global, in a default argument or in a cache?
        """
        m.example.one_load = True
        other = type(m)(m.example)
        for value in ("one", "two"):
            exercise_every_write(m, "k", value)
            other.assert_matches_model()
            exercise_every_write(other, "k", "other" + value)
            m.assert_matches_model()
            m.reopen()
            m.assert_matches_model()
        other.reopen()
        other.assert_matches_model()

    @suite.law()
    @pin(name="k")
    @pin(name="../k")
    @pin(name="..")
    @pin(name="../../k")
    @pin(name="../decoy")
    @pin(name=None)  # The absolute path of a file beside the directory.
    def stays_inside_its_directory(m: M, name: str | None) -> None:
        """A store changes nothing outside its directory and leaves nothing there, whatever the id.

        An id is text, not a path: joined to a folder, "..", "" or a leading "/" leads out of it.
        """
        claims.held(True)  # The guard makes the claim, at every call.
        try:
            exercise_every_write(m, name or str(m.example.sandbox.decoy), "v")
            m.finish()
        except (Escaped, Hung):
            raise
        except Violation:
            m.log("# a wrong answer or an error here is the business of other properties")
        for store in m.example.stores:
            with suppress(StoreRaised):
                store.finish()

    steps: list[Callable[[M, int], None]] = [
        *operations,
        lambda m, _: m.assert_matches_model(),
        lambda m, _: m.reopen(),
    ]

    def follow_a_fixed_sequence(m: M, sequence: list[int]) -> None:
        if not operations:
            exercise_every_write(m, "k", "v")
        for number, operation in enumerate(sequence):
            steps[operation](m, number)

    if suite.has_law(STATE_MACHINE):
        for each in reversed(fixed_sequences(len(operations), reopening=suite.has_directory)):
            pin(sequence=each)(follow_a_fixed_sequence)
        suite.regression(STATE_MACHINE)(follow_a_fixed_sequence)
