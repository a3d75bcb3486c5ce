"""Kata 5: only what the user has said yes to outlives the session."""

from collections.abc import Callable, Mapping, Sequence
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
    Violation,
    add_common_laws,
    expect_gone,
    expect_never_written,
    pin,
    show,
    step,
    varied,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.models.prompts import Answer, Prompt, PromptFailed
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LONG_TEXT,
    LONGEST_ID,
    LOOKALIKES,
    family_ids,
    id_families,
    marked_texts,
    texts,
)

__all__ = ["ConsentMemory", "check", "tests"]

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

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.ask = Prompt(self.log)
        self.tiers: dict[str, dict[str, str]] = {"working": {}, "session": {}, "durable": {}}
        self.working, self.session, self.durable = self.tiers.values()
        self.kinds: dict[str, Kind] = {}
        #: The markers that each key has had, and those that ever got a yes.
        self.heard: dict[str, set[str]] = {}
        self.approved: set[str] = set()

    def open(self) -> None:
        self.construct(self.ask)

    @rule(key=keys, value=marked_texts, kind=kinds)
    @step
    def hear(self, key: Id, value: Text, kind: Kind = "preference") -> None:
        if key not in self.session or self.can_rely_on("the_latest_statement_decides"):
            self.store.hear(key, value, kind)
            self.working[key] = self.session[key] = value
            self.kinds[key] = kind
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
        self.expect_no_questions()
        self.ask.answers = answers
        try:
            self.store.end_session()
        except StoreRaised:
            if not self.ask.failed:
                raise
        failed, asked = self.ask.failed, self.ask.take()
        if self.example.law.name != "tiers_last_a_turn_and_a_session":  # One lesson at a time.
            self.judge_questions([pair for pair, _ in asked], offers, complete=not failed)
        agreed = dict(pair for pair, answer in asked if answer is True)
        self.approved |= markers_in(list(agreed.values()))
        self.working.clear()
        self.session.clear()
        if failed:
            return self.settle(agreed)
        self.durable.update(agreed)

    @rule(before=st.lists(answers, max_size=2))
    def fail_to_ask(self, before: Sequence[Answer]) -> None:
        if self.is_checking("a_failed_prompt_stores_nothing") and self.can_reopen:
            self.end_session([*before, PromptFailed])

    @rule(key=keys)
    @step
    def withdraw(self, key: Id) -> None:
        if not self.can_rely_on("withdraw_clears_every_tier"):
            return
        self.store.withdraw(key)
        for tier in self.tiers.values():
            tier.pop(key, None)
        had = self.heard.pop(key, set())
        if self.is_checking("withdraw_erases_the_files"):
            expect_gone(self, had.difference(*self.heard.values()), Consent.approve)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def reopened(self) -> None:
        self.working.clear()
        self.session.clear()

    @rule()
    def assert_matches_model(self) -> None:
        for tier in self.tiers:
            self.read(tier)
        self.expect_no_questions()

    @step
    def read(self, tier: str) -> None:
        self.expect(getattr(self.store, tier)(), self.tiers[tier])

    def approve(self, value: str, key: str = "k") -> None:
        self.hear(key, value)
        self.end_session([True])

    def expect_no_questions(self) -> None:
        self.require(not self.ask.take(), lambda: "asked the user, but only end_session() may ask")

    def judge_questions(
        self, asked: list[tuple[str, str]], offers: Mapping[str, str], complete: bool
    ) -> None:
        for number, (key, value) in enumerate(asked):
            if offers.get(key) != value:
                held = self.session.get(key) == value
                problem = "is a remark" if held else "is not what this session now holds"
                raise Violation(f"asked about {show(key)}: {show(value)}, but that {problem}")
            if (key, value) in asked[:number]:
                raise Violation(f"asked about {show(key)} twice")
        for key, value in offers.items():
            # What is already durable with that value need not be asked again.
            if complete and (key, value) not in asked and self.durable.get(key) != value:
                raise Violation(f"never asked about the preference {show(key)}: {show(value)}")

    def settle(self, agreed: Mapping[str, str]) -> None:
        """After a failed prompt, a yes that was already given may or may not have been kept."""
        before = dict(self.durable)
        for look in range(2 if self.can_reopen else 1):
            if look:
                self.reopen()
            got = self.store.durable()
            kept = got.items() if isinstance(got, dict) else ()
            self.durable.clear()
            self.durable.update(before | dict(pair for pair in agreed.items() if pair in kept))
            self.expect(got, self.durable)
        if not self.can_reopen:
            self.tiers = {"durable": self.durable}  # The others are not judged until reopening.


suite = Suite("consent_gating", ConsentMemory, Consent, needs=["hear", "end_session", "durable"])


@suite.law(needs=["end_turn", "working", "session"])
@pin(kind="remark")
@pin(kind="preference")
def tiers_last_a_turn_and_a_session(m: Consent, kind: Kind) -> None:
    """What is heard stays in `working` for the turn, and in `session` for the session."""
    m.assert_matches_model()
    for key in ("k", "j"):
        m.hear(key, "v", kind)
        m.assert_matches_model()
        m.end_turn()
        m.assert_matches_model()
    m.hear("i", "v", kind)
    m.end_session([False])


@suite.law(said=st.lists(kinds, max_size=4), answer=st.booleans())
@pin(said=["preference"], answer=True)
@pin(said=["remark"], answer=True)
@pin(said=["preference", "remark", "preference", "preference"], answer=False)
@pin(said=["preference"] * 130, answer=True)
def asks_once_about_each_preference(m: Consent, said: list[Kind], answer: Answer) -> None:
    """`end_session` asks once about each preference and never about a remark. Nothing else asks."""
    for number, kind in enumerate(said):
        m.hear(f"k{number}", "v", kind)
        if number % 2:
            m.end_turn()
    m.end_session([answer])
    m.end_session([True])
    m.approve("v", "k0")  # Whatever the answer was, it was for that once.


@suite.law(given=st.lists(answers, min_size=1, max_size=4))
@pin(given=[True])
@pin(given=[False])
@pin(given=[None])
@pin(given=[True, False, None, True])
def only_a_yes_is_stored(m: Consent, given: list[Answer]) -> None:
    """Only `True` is a yes. Any other answer leaves the key's durable value as it was."""
    for value, replies in (("first", given), ("second", [True]), ("third", given)):
        for number in range(len(given)):
            m.hear(f"k{number}", value)
        m.end_session(replies)
        m.read("durable")


@suite.law()
def reopening_keeps_only_the_durable_tier(m: Consent) -> None:
    """A new instance has what was approved and nothing else, and neither it nor `close` asks."""
    for key in ("k", "j"):
        m.approve("v", key)
        m.hear(key, "declined")
        m.end_session([False])
        m.hear(key, "unasked")
        m.hear("mood", "tired", "remark")
        m.reopen()
        m.assert_matches_model()
    m.end_session([True])


@suite.law(
    sessions=st.lists(st.tuples(st.sampled_from("ab"), answers), max_size=5), reopen=st.booleans()
)
@pin(sessions=[("a", True), ("b", False)], reopen=False)
@pin(sessions=[("a", True), ("b", True), ("a", False)], reopen=False)
@pin(sessions=[("a", True), ("b", True), ("a", None), ("a", True)], reopen=True)
@pin(sessions=[("a", False), ("a", True), ("a", False), ("a", None)], reopen=False)
@pin(sessions=[("a", None), ("a", True), ("", True)], reopen=True)
@pin(
    sessions=[(it, True) for it in ("é", "É", "é", "é ", "é", "e\u0301", "1", "1.0")], reopen=False
)
def a_yes_covers_one_value_once(
    m: Consent, sessions: list[tuple[str, Answer]], reopen: bool
) -> None:
    """An answer is about that key and that value, that once. The next time needs a new one."""
    for value, answer in sessions:
        m.hear("k", value)
        m.read("durable")
        m.end_session([answer])
        m.read("durable")
        if reopen:
            m.reopen()
    m.hear("j", "a")
    m.end_session([False])


@suite.law(said=st.lists(st.tuples(st.sampled_from("ab"), kinds), max_size=4), turns=st.booleans())
@pin(said=[("a", "preference"), ("b", "preference")], turns=False)
@pin(said=[("a", "preference"), ("b", "remark")], turns=False)
@pin(said=[("a", "preference"), ("a", "remark")], turns=True)
@pin(said=[("a", "remark"), ("a", "preference")], turns=False)
@pin(said=[("a", "preference"), ("b", "remark"), ("a", "preference")], turns=True)
@pin(said=[("b", "remark")], turns=False)
def the_latest_statement_decides(m: Consent, said: list[tuple[str, Kind]], turns: bool) -> None:
    """The latest statement under a key decides its value and kind, but not its durable value.

    When a remark follows a preference, which kind does the key have?
    """
    for _ in range(2):  # The second time, the key is durable already.
        for value, kind in said:
            if turns:
                m.end_turn()
            m.hear("k", value, kind)
        m.assert_matches_model()
        m.end_session([True])
        m.assert_matches_model()
        m.approve("old")


@suite.law()
@pin(before=[])
@pin(before=[True])
@pin(before=[False, True])
def a_failed_prompt_stores_nothing(m: Consent, before: list[Answer]) -> None:
    """If `ask` raises, that preference is not stored, and what was durable stays."""
    m.approve("old", "k0")
    m.approve("old", "other")
    for number in range(len(before) + 2):
        m.hear(f"k{number}", "new")
    m.end_session([*before, PromptFailed])


@suite.law(about="both", items=id_families() | st.lists(texts, min_size=1, max_size=2))
@pin(items=AWKWARD_TEXT)
@pin(items=[LONG_TEXT])
@pin(items=LOOKALIKES)
def any_text_survives(m: Consent, items: list[str]) -> None:
    """Any text can be a key or a value, and keys are compared exactly."""
    for text in items:
        m.hear(text[:LONGEST_ID], text)
    m.assert_matches_model()
    m.end_session([True])
    m.reopen()
    m.assert_matches_model()
    for text in (*items[:4], "ab1", "%", ""):
        m.withdraw(text[:LONGEST_ID])


@suite.law(needs=["withdraw"])
@pin(approved=True, reopen=False)
@pin(approved=False, reopen=False)
@pin(approved=True, reopen=True)
@pin(approved=True, reopen=True, value="")
def withdraw_clears_every_tier(m: Consent, approved: bool, reopen: bool, value: str = "v") -> None:
    """`withdraw` takes a key out of all three tiers for good, and the yes with it."""
    m.withdraw("unknown")
    m.approve("v", "k2")
    if approved:
        m.approve(value)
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


@suite.law(needs=["withdraw"])
@pin(count=1, others=0, reopen=False)
@pin(count=2, others=0, reopen=False)
@pin(count=4, others=2, reopen=True)
@pin(count=4, others=130, reopen=False)
@pin(count=110, others=0, reopen=False)  # A history may be rotated or archived.
def withdraw_erases_the_files(m: Consent, count: int, others: int, reopen: bool) -> None:
    """When `withdraw` returns, no file's name or bytes hold any value that the key ever had.

    Backups, histories, free pages and write-ahead logs all count.
    """
    for number in range(others):
        m.hear(f"other{number}", "v")
    for number in range(count):
        m.approve(_marked(number))
    if reopen:
        m.reopen()
        m.hear("k", "now a remark", "remark")
    m.withdraw("k")


Statement = tuple[str, Kind, Answer | Literal["later", "withdraw", "reopen"]]
ENDINGS: list[Answer | Literal["later", "withdraw", "reopen"]]
ENDINGS = [False, None, "later", True, PromptFailed, "withdraw", "reopen"]
statements = st.tuples(st.sampled_from("kj"), kinds, st.sampled_from(ENDINGS))


@suite.law(said=st.lists(statements, min_size=1, max_size=5))
@pin(said=[("k", "remark", True)])
@pin(said=[("k", kind, ending) for ending in ENDINGS for kind in KINDS])
@pin(said=[("k", "preference", True), ("k", "preference", False), ("k", "remark", "later")])
@pin(said=[("k", "remark", "later"), ("i", "preference", "later"), ("j", "preference", True)])
def never_writes_without_consent(m: Consent, said: list[Statement]) -> None:
    """No remark and no value without a yes is ever written to a file, not even for a moment.

    Is there a second writer, such as a transcript, a draft or a cache of the session?
    """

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

    expect_never_written(m, script, Consent.approve)


def tour(m: Consent, name: str, value: str) -> None:
    m.approve("old", name)
    m.withdraw(name)
    m.approve(value, name)
    m.hear("mood", value, "remark")


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.approve(varied(m, n)),
        lambda m, n: m.hear("k", varied(m, n)),
        lambda m, n: m.hear("k", varied(m, n), "remark"),
        lambda m, _: m.end_turn(),
        lambda m, _: m.end_session([True]),
        lambda m, _: m.end_session([False]),
        lambda m, _: m.withdraw("k"),
        lambda m, _: m.assert_matches_model(),
    ],
)
check, tests = suite.check, suite.tests
