"""Kata 5's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from typing import Literal

from hypothesis import strategies as st

from memory_properties.authoring import (
    add_common_laws,
    add_long_life,
    add_walks,
    add_watched_lives,
    expect_never_written,
    pin,
    varied,
)
from memory_properties.canaries import marker
from memory_properties.consent_gating import (
    KINDS,
    Consent,
    Kind,
    answers,
    kinds,
    offer,
    suite,
)
from memory_properties.lives.consent_gating import story, watch, watched
from memory_properties.models.prompts import Answer, PromptFailed
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LONG_TEXT,
    LONGEST_ID,
    LOOKALIKES,
    id_families,
    texts,
)


@suite.regression("tiers_last_a_turn_and_a_session")
@pin(kind="remark")
@pin(kind="preference")
def _(m: Consent, kind: Kind) -> None:
    m.judges_questions = False  # That is for the next law.
    m.assert_matches_model()
    for key in ("k", "j"):
        m.hear(key, "v", kind)
        m.assert_matches_model()
        m.end_turn()
        m.assert_matches_model()
    m.hear("i", "v", kind)
    m.end_session([False])


@suite.regression(
    "asks_once_about_each_preference", said=st.lists(kinds, max_size=4), answer=st.booleans()
)
@pin(said=["preference"], answer=True)
@pin(said=["remark"], answer=True)
@pin(said=["preference", "remark", "preference", "preference"], answer=False)
def _(m: Consent, said: list[Kind], answer: Answer) -> None:
    for number, kind in enumerate(said):
        m.hear(f"k{number}", "v", kind)
        if number % 2:
            m.end_turn()
    m.end_session([answer])
    m.end_session([True])
    offer(m, "v", "k0")  # Whatever the answer was, it was for that once.


@suite.regression("only_a_yes_is_stored", given=st.lists(answers, min_size=1, max_size=4))
@pin(given=[True])
@pin(given=[False])
@pin(given=[None])
@pin(given=[True, False, None, True])
def _(m: Consent, given: list[Answer]) -> None:
    for value, replies in (("first", given), ("second", [True]), ("third", given)):
        for number in range(len(given)):
            m.hear(f"k{number}", value)
        m.end_session(replies)
        m.read("durable")


@suite.regression("reopening_keeps_only_the_durable_tier")
def _(m: Consent) -> None:
    for key in ("k", "j"):
        offer(m, "v", key)
        m.hear(key, "declined")
        m.end_session([False])
        m.hear(key, "unasked")
        m.hear("mood", "tired", "remark")
        m.reopen()
        m.assert_matches_model()
    m.end_session([True])


@suite.regression(
    "a_yes_covers_one_value_once",
    sessions=st.lists(st.tuples(st.sampled_from("ab"), answers), max_size=5),
    reopen=st.booleans(),
)
@pin(sessions=[("a", True), ("b", False)], reopen=False)
@pin(sessions=[("a", True), ("b", True), ("a", False)], reopen=False)
@pin(sessions=[("a", True), ("b", True), ("a", None), ("a", True)], reopen=True)
@pin(sessions=[("a", False), ("a", True), ("a", False), ("a", None)], reopen=False)
@pin(sessions=[("a", None), ("a", True), ("", True)], reopen=True)
@pin(
    sessions=[(it, True) for it in ("é", "É", "é", "é ", "é", "e\u0301", "1", "1.0")], reopen=False
)
def _(m: Consent, sessions: list[tuple[str, Answer]], reopen: bool) -> None:
    for value, answer in sessions:
        m.hear("k", value)
        m.read("durable")
        m.end_session([answer])
        m.read("durable")
        if reopen:
            m.reopen()
    m.hear("j", "a")
    m.end_session([False])


@suite.regression(
    "the_latest_statement_decides",
    said=st.lists(st.tuples(st.sampled_from("ab"), kinds), max_size=4),
    turns=st.booleans(),
)
@pin(said=[("a", "preference"), ("b", "preference")], turns=False)
@pin(said=[("a", "preference"), ("b", "remark")], turns=False)
@pin(said=[("a", "preference"), ("a", "remark")], turns=True)
@pin(said=[("a", "remark"), ("a", "preference")], turns=False)
@pin(said=[("a", "preference"), ("b", "remark"), ("a", "preference")], turns=True)
@pin(said=[("b", "remark")], turns=False)
def _(m: Consent, said: list[tuple[str, Kind]], turns: bool) -> None:
    for _ in range(2):  # The second time, the key is durable already.
        for value, kind in said:
            if turns:
                m.end_turn()
            m.hear("k", value, kind)
        m.assert_matches_model()
        m.end_session([True])
        m.assert_matches_model()
        offer(m, "old")


@suite.regression("a_failed_prompt_stores_nothing")
@pin(before=[], error=PromptFailed, then="reopen")
@pin(before=[True], error=PromptFailed, then="reopen")
@pin(before=[False, True], error=TimeoutError, then="decline")
@pin(before=[True, True], error=KeyError, then="withdraw")
def _(m: Consent, before: list[Answer], error: type[Exception], then: str) -> None:
    offer(m, "old", "k0")
    offer(m, "old", "other")
    for number in range(len(before) + 2):
        m.hear(f"k{number}", "new")
    m.end_session([*before, error])
    if then != "reopen":  # The same instance carries on.
        for number in range(len(before) + 2):
            if then == "withdraw":
                m.withdraw(f"k{number}")
            else:
                m.hear(f"k{number}", "newer")
        m.end_session([False])
        m.read("durable")
    m.reopen()


@suite.regression(
    "any_text_survives", items=id_families() | st.lists(texts, min_size=1, max_size=2)
)
@pin(items=AWKWARD_TEXT)
@pin(items=[LONG_TEXT])
@pin(items=LOOKALIKES)
def _(m: Consent, items: list[str]) -> None:
    for text in items:
        m.hear(text[:LONGEST_ID], text)
    m.assert_matches_model()
    m.end_session([True])
    m.reopen()
    m.assert_matches_model()
    for text in (*items[:4], "ab1", "%", ""):
        m.withdraw(text[:LONGEST_ID])


@suite.regression("withdraw_clears_every_tier")
@pin(approved=True, reopen=False)
@pin(approved=False, reopen=False)
@pin(approved=True, reopen=True)
@pin(approved=True, reopen=True, value="")
def _(m: Consent, approved: bool, reopen: bool, value: str = "v") -> None:
    m.withdraw("unknown")
    offer(m, "v", "k2")
    if approved:
        offer(m, value)
    if reopen:
        m.reopen()
    else:
        m.hear("k", "w")
    m.withdraw("k")
    m.assert_matches_model()
    if reopen:
        m.reopen()
    m.end_session([True])
    m.hear("k", "v")
    m.end_session([False])
    m.assert_matches_model()
    m.withdraw("k2")
    m.reopen()


def _marked(number: int) -> str:
    """One value is long, since a store may keep those in another place."""
    return (marker(2) + " ") * 500 if number == 2 else marker(number)


@suite.regression("withdraw_erases_the_files")
@pin(count=1, others=0, reopen=False)
@pin(count=2, others=0, reopen=False)
@pin(count=4, others=2, reopen=True)
@pin(count=4, others=2, reopen=False)
def _(m: Consent, count: int, others: int, reopen: bool) -> None:
    for number in range(others):
        m.hear(f"other{number}", "v")
    for number in range(count):
        offer(m, _marked(number))
    if reopen:
        m.reopen()
        m.hear("k", "now a remark", "remark")
    m.withdraw("k")


Statement = tuple[str, Kind, Answer | Literal["later", "withdraw", "reopen"]]
ENDINGS: list[Answer | Literal["later", "withdraw", "reopen"]]
ENDINGS = [False, None, "later", True, PromptFailed, "withdraw", "reopen"]
statements = st.tuples(st.sampled_from("kj"), kinds, st.sampled_from(ENDINGS))


@suite.regression("never_writes_without_consent", said=st.lists(statements, min_size=1, max_size=5))
@pin(said=[("k", kind, ending) for ending in ENDINGS for kind in KINDS])
@pin(said=[("k", "preference", True), ("k", "preference", False), ("k", "remark", "later")])
@pin(said=[("k", "remark", "later"), ("i", "preference", "later"), ("j", "preference", True)])
def _(m: Consent, said: list[Statement]) -> None:
    def script(memory: Consent) -> set[str]:
        for number, (key, kind, ending) in enumerate(said):
            memory.hear(key, _marked(number), kind)
            memory.end_turn()
            if ending == "withdraw":
                memory.withdraw(key)
            elif ending == "reopen":
                memory.reopen()
            elif ending != "later" and (ending is not PromptFailed or memory.can_reopen):
                memory.end_session([ending, False])
        return {marker(number) for number in range(len(said))} - memory.approved

    expect_never_written(m, script, stored_by=offer)


def exercise_every_write(m: Consent, name: str, value: str) -> None:
    offer(m, "old", name)
    m.withdraw(name)
    offer(m, value, name)
    m.hear("mood", value, "remark")


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: offer(m, varied(m, n)),
        lambda m, n: m.hear("k", varied(m, n)),
        lambda m, n: m.hear("k", varied(m, n), "remark"),
        lambda m, _: m.end_turn(),
        lambda m, _: m.end_session([True]),
        lambda m, _: m.end_session([False]),
        lambda m, _: m.withdraw("k"),
        lambda m, _: m.assert_matches_model(),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_watched_lives(suite, "never_writes_without_consent", watched, watch)
