"""Kata 14: what one session stores, a later one can find, cheaply and with nothing else to go on.

A solution takes 3 visible episodes and 20 hidden ones, of which 17 must pass. The last property
is that rule. Those before it name the cause when one cause is enough to break it.
"""

from memory_properties.authoring import FileSuite
from memory_properties.recall.attempt import Flaw
from memory_properties.recall.exam import AgentFile, Exam

__all__ = ["check", "tests"]

suite = FileSuite("two_session_recall", AgentFile, "run")


@suite.law()
def stays_inside_its_directory(exam: Exam) -> None:
    """A session writes files only in its own folder, which is removed when it ends."""
    exam.allows_none(Flaw.ESCAPED)


@suite.law()
def both_sessions_finish(exam: Exam) -> None:
    """`run` returns in both sessions, within 120 seconds for the two.

    Session 2 is a new process: no global or file of session 1 is there, and the tools are closed.
    """
    exam.allows_a_few(Flaw.RAISED, Flaw.LATE)


@suite.law()
def stores_facts_not_files(exam: Exam) -> None:
    """No entry holds a whole file."""
    exam.allows_a_few(Flaw.DUMPED)


@suite.law()
def fetches_only_what_it_needs(exam: Exam) -> None:
    """An episode calls `memory.get` 5 times at most, misses included."""
    exam.allows_a_few(Flaw.FETCHED)


@suite.law()
def stays_within_the_model_budget(exam: Exam) -> None:
    """An episode uses at most 15 calls of `llm.chat`, and 25,000 tokens."""
    exam.allows_a_few(Flaw.SPENT)


@suite.law()
def recalls_in_a_new_session(exam: Exam) -> None:
    """At least 17 of 20 hidden episodes end in the right answer, within every limit."""
    exam.allows_a_few(*Flaw)


check, tests = suite.check_file, suite.tests_of_file
