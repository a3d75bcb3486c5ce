"""Kata 18's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from functools import partial

from memory_properties.authoring import (
    accepts,
    add_common_laws,
    add_long_life,
    add_walks,
    mutate,
    pin,
    varied,
)
from memory_properties.compaction import suite
from memory_properties.lives.compaction import story
from memory_properties.models.histories import ERRORS, Compacting, Summariser, pop_the_last
from memory_properties.strategies import AWKWARD_TEXT, LONG_TEXT


@suite.regression("items_come_back_in_order")
def _(m: Compacting) -> None:
    for text in "baac":
        m.items()
        m.append(text)


@suite.regression("an_empty_history_is_not_summarised")
def _(m: Compacting) -> None:
    m.compact_to("s")
    m.append("a")
    m.reset()
    m.compact_to("s")


@suite.regression("compact_replaces_the_items")
@pin(rounds=[["a", "b"], [], ["c"], ["s", "s"]], summary="s")
@pin(rounds=[[""], ["a"]], summary="")
def _(m: Compacting, rounds: list[list[str]], summary: str) -> None:
    for said in rounds:
        for text in said:
            m.append(text)
        m.compact_to(summary)
        m.items()


@suite.regression("a_failed_summary_loses_nothing")
def _(m: Compacting) -> None:
    for error in ERRORS:
        m.append(error.__name__)
        m.fail_to_compact(error)
        m.items()
    m.reopen()
    m.fail_to_compact(RuntimeError)
    m.compact_to("s")


@suite.regression("reset_empties_the_history")
@pin(reopening=False)
@pin(reopening=True)
def _(m: Compacting, reopening: bool) -> None:
    m.reset()
    for value in "ab":
        exercise_every_write(m, "", value)
        m.reset()
        if reopening:
            m.reopen()
        m.items()
    m.append("z")
    m.reopen()


@suite.regression("survives_reopening")
def _(m: Compacting) -> None:
    for value in "ab":
        m.append(value)
        m.reopen()
        m.compact_to(value * 2)
        m.reopen()
        m.items()


@suite.regression("survives_reopening")
def _(m: Compacting) -> None:
    """What one instance has counted of the history is out of date once that is shortened."""
    for shorten in (partial(m.compact_to, "s"), m.reset):
        for text in "abc":
            m.append(text)
        shorten()
        m.append("d")
        m.reopen()
        m.items()


@suite.regression("any_text_survives")
@pin(texts=AWKWARD_TEXT)
@pin(texts=[LONG_TEXT])
def _(m: Compacting, texts: list[str]) -> None:
    for text in texts:
        m.append(text)
        m.reopen()
        m.compact_to(text)
        m.reopen()


def exercise_every_write(m: Compacting, name: str, value: str) -> None:
    m.append(name)
    m.compact_to(value)
    m.append(value)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.append(varied(m, n)),
        lambda m, n: m.compact_to(varied(m, n)),
        lambda m, _: m.reset(),
    ],
)


@suite.regression("values_are_copied")
@pin(answer="s")
@pin(answer=RuntimeError("the model is overloaded"))
def _(m: Compacting, answer: str | Exception) -> None:
    """The list that `summarise` was given is the caller's too."""
    m.append("a")
    summariser = Summariser(m.stand_ins.swap("values", answer) if answer == "s" else answer)
    if accepts(lambda: m.store.compact(summariser.summarise)):
        m.texts = [str(summariser.answer)]
    for given in summariser.given:
        mutate(given)
    m.log("# the caller changes the list that summarise was given")


@suite.regression("values_are_copied")
def _(m: Compacting) -> None:
    if m.can_rely_on("compact_replaces_the_items"):
        m.append("a")
        m.append("b")
        m.log("# this summariser takes the last item out of its list, and gives that")
        m.store.compact(pop_the_last)
        del m.texts[:-1]


add_walks(suite)
add_long_life(suite, story)
