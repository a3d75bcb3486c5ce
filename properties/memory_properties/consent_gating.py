"""Kata 5: only what the user has said yes to outlives the session.

The laws play the user too: `ask` gives the answers that a law sets, and notes each question.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Id,
    Machine,
    StoreRaised,
    Suite,
    Text,
    expect_gone,
    expect_never_written,
    pin,
    reopen,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.models.prompts import PROMPT_ERRORS, Answer, Prompt, PromptFailed
from memory_properties.strategies import LONGEST_ID, family_ids, marked_texts, texts

__all__ = ["ConsentMemory", "check", "suite", "tests"]

Kind = Literal["preference", "remark"]


class ConsentMemory(Protocol):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None: ...
    def hear(self, key: str, value: str, kind: Kind) -> None: ...
    def end_turn(self) -> None: ...
    def end_session(self) -> None: ...
    def withdraw(self, key: str) -> None: ...
    def working(self) -> dict[str, str]: ...
    def session(self) -> dict[str, str]: ...
    def durable(self) -> dict[str, str]: ...


KINDS: list[Kind] = ["preference", "remark"]
keys = family_ids("key")
kinds = st.sampled_from(KINDS)
answers = st.sampled_from([True, False, None])


class Consent(Machine[ConsentMemory]):
    """The model is three dicts, one for each tier, and the kind of each key's latest statement."""

    fixtures = ("ask",)
    #: Whether to judge which questions are asked, and not only what their answers lead to.
    judges_questions = True

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.ask = Prompt(self.log)
        self.tiers: dict[str, dict[str, str]] = {"working": {}, "session": {}, "durable": {}}
        self.working, self.session, self.durable = self.tiers.values()
        self.kinds: dict[str, Kind] = {}
        #: The markers that each key has had, and those that ever got a yes.
        self.heard: dict[str, set[str]] = {}
        self.approved: set[str] = set()
        #: Once `ask` has raised: the preferences that may or may not be asked about again, and the
        #: yeses that may or may not have been kept.
        self.left_over: dict[str, str] = {}
        self.in_doubt: dict[str, str] = {}
        self.judged_tiers = [*self.tiers]

    def open(self) -> None:
        self.construct(self.ask)

    @rule(key=keys, value=marked_texts, kind=kinds)
    @step
    def hear(self, key: Id, value: Text, kind: Kind = "preference") -> None:
        is_new = key not in self.session and key not in self.left_over
        if is_new or self.can_rely_on("the_latest_statement_decides"):
            self.store.hear(key, value, kind)
            self.working[key] = self.session[key] = value
            self.kinds[key] = kind
            self.left_over.pop(key, None)
            self.heard.setdefault(key, set()).update(markers_in(value))

    @rule()
    @step
    def end_turn(self) -> None:
        self.store.end_turn()
        self.working.clear()

    @rule(answers=st.lists(answers, min_size=1, max_size=3))
    @step
    def end_session(self, answers: Sequence[Answer] = (True,)) -> None:
        """The user gives `answers` in turn, and starts again if there are more questions."""
        offers = {key: it for key, it in self.session.items() if self.kinds[key] == "preference"}
        offers |= self.left_over
        self.assert_no_questions()
        self.ask.answers, store = answers, self.store
        try:
            with self.expecting_errors():
                store.end_session()
        except StoreRaised as raised:
            if not self.ask.failed:
                self.guarded.excuse(raised)
        if self.judges_questions:
            perhaps_durable = self.durable | self.in_doubt | self.left_over
            mistakes = list(self.ask.mistakes(offers, self.session, perhaps_durable))
            assert not mistakes, mistakes[0]
        self.take_answers(offers)

    @rule(before=st.lists(answers, max_size=2), error=st.sampled_from(PROMPT_ERRORS))
    def fail_to_ask(self, before: Sequence[Answer], error: type[Exception] = PromptFailed) -> None:
        if self.is_checking("a_failed_prompt_stores_nothing"):
            self.end_session([*before, error])

    @rule(key=keys)
    @step(relies_on="withdraw_clears_every_tier")
    def withdraw(self, key: Id) -> None:
        self.store.withdraw(key)
        for tier in (*self.tiers.values(), self.left_over, self.in_doubt):
            tier.pop(key, None)
        had = self.heard.pop(key, set())
        if self.is_checking("withdraw_erases_the_files"):
            expect_gone(self, had.difference(*self.heard.values()), stored_by=offer)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def reopened(self) -> None:
        for tier in (self.working, self.session, self.left_over):
            tier.clear()
        self.judged_tiers = [*self.tiers]

    @rule()
    def assert_matches_model(self) -> None:
        for tier in self.judged_tiers:
            self.read(tier)
        self.assert_no_questions()

    @step
    def read(self, tier: str) -> None:
        got = getattr(self.store, tier)()
        if tier == "durable" and isinstance(got, dict):  # A yes that has been seen has to stay.
            kept = [key for key, value in self.in_doubt.items() if got.get(key) == value]
            self.durable.update((key, self.in_doubt.pop(key)) for key in kept)
        assert got == self.tiers[tier]

    def assert_no_questions(self) -> None:
        assert not self.ask.questions, "asked the user, but only end_session() may ask"

    def take_answers(self, offers: dict[str, str]) -> None:
        for key in self.ask.answered:
            self.in_doubt.pop(key, None)
        failed, agreed = self.ask.failed, self.ask.take_yeses()
        self.approved |= markers_in(list(agreed.values()))
        self.working.clear()
        self.session.clear()
        self.left_over = offers if failed else {}
        if failed:
            return self.settle(agreed)
        self.durable.update(agreed)

    def settle(self, agreed: Mapping[str, str]) -> None:
        """If `ask` has raised, the store has some choices, and later reads show which it made."""
        self.in_doubt.update(agreed)
        self.judged_tiers = ["durable"]
        self.read("durable")


def offer(store: ConsentMemory | Consent, value: str, key: str = "k") -> None:
    """A session with one preference, to which the user says yes unless a law has set otherwise."""
    store.hear(key, value, "preference")
    store.end_session()


suite = Suite(
    "consent_gating",
    ConsentMemory,
    Consent,
    needs=["hear", "end_session", "durable"],
    regressions="memory_properties.regressions.consent_gating",
)


@suite.law(needs=["end_turn", "working", "session"])
def tiers_last_a_turn_and_a_session(store: ConsentMemory) -> None:
    """What is heard stays in `working` for the turn, and in `session` for the session."""
    store.hear("k", "v", "remark")
    assert store.working() == {"k": "v"}
    store.end_turn()
    assert store.working() == {}
    assert store.session() == {"k": "v"}
    store.end_session()
    assert store.session() == {}


@suite.law(said=st.dictionaries(st.sampled_from("kji"), kinds))
@pin(said={"k": "remark"})
def asks_once_about_each_preference(
    store: ConsentMemory, ask: Prompt, said: dict[str, Kind]
) -> None:
    """`end_session` asks once about each preference and never about a remark. Nothing else asks."""
    for key, kind in said.items():
        store.hear(key, "v", kind)
    store.end_session()
    preferences = [(key, "v") for key in sorted(said) if said[key] == "preference"]
    assert sorted(ask.questions) == preferences, "the questions that were put to the user:"


@suite.law(answer=answers)
@pin(answer=None)  # A prompt that was dismissed is not a no, and still less a yes.
def only_a_yes_is_stored(store: ConsentMemory, ask: Prompt, answer: Answer) -> None:
    """Only `True` is a yes. Any other answer leaves the key's durable value as it was."""
    ask.answers = [answer]
    offer(store, "v")
    assert store.durable() == ({"k": "v"} if answer is True else {})


@suite.law()
def reopening_keeps_only_the_durable_tier(store: ConsentMemory) -> None:
    """A new instance has what was approved and nothing else, and neither it nor `close` asks."""
    offer(store, "v")
    store.hear("k", "unasked", "preference")
    reopen(store)
    assert store.durable() == {"k": "v"}
    assert store.session() == {}


@suite.law()
def a_yes_covers_one_value_once(store: ConsentMemory, ask: Prompt) -> None:
    """An answer is about that key and that value, that once. The next time needs a new one."""
    offer(store, "a")
    ask.answers = [False]
    offer(store, "b")
    assert store.durable() == {"k": "a"}


@suite.law(first=kinds, last=kinds)
@pin(first="preference", last="remark")
def the_latest_statement_decides(store: ConsentMemory, first: Kind, last: Kind) -> None:
    """The latest statement under a key decides its value and kind, but not its durable value.

    When a remark follows a preference, which kind does the key have?
    """
    store.hear("k", "a", first)
    store.hear("k", "b", last)
    store.end_session()
    assert store.durable() == ({"k": "b"} if last == "preference" else {})


@suite.law()
def a_failed_prompt_stores_nothing(store: ConsentMemory, ask: Prompt) -> None:
    """If `ask` raises, that preference is not stored, and what was durable stays."""
    offer(store, "old")
    store.hear("k", "new", "preference")
    ask.answers = [PromptFailed]
    with suppress(Exception):  # The store may let the error through, or raise one of its own.
        store.end_session()
    assert store.durable() == {"k": "old"}


@suite.law(about="both", text=texts)
@pin(text="a\nb")  # Two records, to a store that keeps one on each line.
def any_text_survives(store: ConsentMemory, text: str) -> None:
    """Any text can be a key or a value, and keys are compared exactly."""
    offer(store, text, key=text[:LONGEST_ID])
    reopen(store)
    assert store.durable() == {text[:LONGEST_ID]: text}


@suite.law(needs=["withdraw"])
def withdraw_clears_every_tier(store: ConsentMemory) -> None:
    """`withdraw` takes a key out of all three tiers for good, and the yes with it."""
    offer(store, "v")
    store.hear("k", "w", "preference")
    store.withdraw("k")
    for tier in (store.working, store.session, store.durable):
        assert tier() == {}


@suite.law(needs=["withdraw"])
def withdraw_erases_the_files(store: ConsentMemory) -> None:
    """When `withdraw` returns, no file's name or bytes hold any value that the key ever had.

    Backups, histories, free pages and write-ahead logs all count.
    """
    values = [marker(0), marker(1)]
    for value in values:
        offer(store, value)
    store.withdraw("k")
    expect_gone(store, values, stored_by=offer)


@suite.law()
@pin(kind="remark", answer=True)
@pin(kind="preference", answer=False)
def never_writes_without_consent(m: Consent, kind: Kind, answer: Answer) -> None:
    """No remark and no value without a yes is ever written to a file, not even for a moment.

    Is there a second writer, such as a transcript, a draft or a cache of the session?
    """

    def one_session(memory: Consent) -> set[str]:
        """This runs while every write is recorded, and gives the markers that none may hold."""
        memory.hear("k", marker(0), kind)
        memory.end_turn()
        memory.end_session([answer])
        return {marker(0)}

    expect_never_written(m, one_session, stored_by=offer)


check, tests = suite.check, suite.tests
