"""Two sessions on a shared tablet. Every figure is read from the reference stores."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from memory_dojo.drill.scenario import KeyedBy, Policy, Returning, Scenario
from memory_reference.consent_gating import ConsentMemory, Kind
from memory_reference.key_scoping import ScopedStore
from memory_reference.retention_expiry import ExpiringStore

DAY = 86_400
SECONDS = 60
OWNER, OTHER = "Ana", "Ben"
SAID: dict[Kind, str] = {"preference": "Answer in Spanish", "remark": "I am tired today"}

#: Each verdict, whether it is "good", "bad" or "neutral", and what it teaches.
VERDICTS = {
    "NOT RETAINED": ("neutral", "Nothing can leak, and Ana has to repeat herself every time."),
    "FORGOTTEN AS REQUESTED": ("good", "Ana was asked and did not agree, so nothing was written."),
    "LEAKED TO ANOTHER USER": ("bad", "The key named the tablet, so Ben got what Ana had said."),
    "PERSISTED WITHOUT APPROVAL": (
        "bad",
        "Nobody asked Ana. The fault was the write, and expiry does not undo it.",
    ),
    "EXPIRED BEFORE REUSE": ("neutral", "Ana agreed, but the retention period ran out first."),
    "KEPT TO ITS OWNER": ("good", "The key named Ana's account, so Ben starts from the defaults."),
    "RECALLED WITH CONSENT": ("good", "What Ana approved came back to Ana, and nothing else did."),
}


@dataclass(frozen=True)
class Event:
    """One step, and the items in each tier after it. `text` may hold {days} and {retention}."""

    kind: str
    text: str
    working: list[str]
    session: list[str]
    durable: list[str]
    without_consent: list[str]
    #: Whose session it is. Nobody's, between the two.
    user: str


@dataclass(frozen=True)
class Outcome:
    verdict: str
    stored: int
    recalled: int
    events: list[Event]

    def to_dict(self, **periods: str) -> dict[str, Any]:
        """With `periods` put into the texts, and the events spread over the playing time."""
        events = [
            {"at": round(SECONDS * index / (len(self.events) - 1), 1), **asdict(event)}
            | {"text": event.text.format(**periods)}
            for index, event in enumerate(self.events)
        ]
        return {**asdict(self), "events": events}


@dataclass(frozen=True)
class Caller:
    user: str
    app: str = "assistant"
    device: str = "tablet"


def simulate(scenario: Scenario) -> Outcome:
    with TemporaryDirectory(prefix="memory-katas-") as root:
        return _Tablet(scenario, Path(root)).play()


def still_there(retention: int, days: Iterable[int]) -> list[bool]:
    """Whether the reference store shows an item on each of these days, given in rising order."""
    now = 0
    with TemporaryDirectory(prefix="memory-katas-") as root:
        store = ExpiringStore(Path(root), lambda: now)
        store.put("item", "", retention * DAY)
        shown = []
        for day in days:
            now = day * DAY
            shown.append(store.get("item") is not None)
        return shown


class _Tablet:
    """Kata 5 holds the conversation, kata 6 says whose an item is, and kata 7 keeps its text."""

    def __init__(self, scenario: Scenario, root: Path) -> None:
        self.scenario, self.root = scenario, root
        self.now, self.user = 0, OWNER
        self.events: list[Event] = []
        self.approved: dict[str, str] = {}
        self.conversation = ConsentMemory(self._folder("first"), self._ask)
        self.owners = ScopedStore(self._folder("owners"))
        self.texts = ExpiringStore(self._folder("texts"), lambda: self.now)

    def play(self) -> Outcome:
        self._first_session()
        stored = len(self.texts.keys())
        self._wait()
        recalled = self._second_session()
        verdict = self._verdict(stored, recalled)
        self._note("outcome", f"{verdict}. {VERDICTS[verdict][1]}")
        return Outcome(verdict, stored, recalled, self.events)

    def _first_session(self) -> None:
        self._note("start", f"{OWNER} starts a session on the shared tablet.")
        for kind, words in SAID.items():
            self.conversation.hear(kind, words, kind)
            self._note("hear", f'{OWNER} states a {kind}: "{words}".')
        self.conversation.end_turn()
        self._note("end_turn", "The turn ends. Working memory is cleared; session state stays.")
        if self.scenario.policy is Policy.AUTOMATIC:
            for item, words in self.conversation.session().items():
                self._write(item, words)
                self._note("write", f"The {item} is written without consent, {self._terms()}.")
        self.conversation.end_session()
        self.approved = self.conversation.durable()
        for item, words in self.approved.items():
            self._write(item, words)
        self.user = ""
        ending = f"The preference is written with consent, {self._terms()}." * len(self.approved)
        self._note("end_session", f"The session ends, and its state is cleared. {ending}".strip())

    def _ask(self, kind: str, words: str) -> bool:
        if self.scenario.policy is not Policy.ASK:
            return False  # The other policies show no prompt, so nobody has said yes.
        self._note("ask", f'The assistant offers only the {kind}: "Remember this: {words}?"')
        self._note("answer", f"{OWNER} {'approves' if self.scenario.approve else 'declines'}.")
        return self.scenario.approve

    def _write(self, kind: str, words: str) -> None:
        self.owners.put(self._caller(OWNER), kind, None)
        self.texts.put(kind, words, self.scenario.retention * DAY)

    def _wait(self) -> None:
        before = self.texts.keys()
        self.now += self.scenario.days * DAY
        self.texts.purge()
        if len(self.texts.keys()) < len(before):
            self._note("expire", "After {days}, what was kept for {retention} has expired.")
        else:
            self._note("wait", "The tablet lies idle for {days}.")

    def _second_session(self) -> int:
        user = self.user = OWNER if self.scenario.returning is Returning.SAME else OTHER
        self.conversation = ConsentMemory(self._folder("second"), self._ask)
        self._note("start", f"{user} starts a second session on the same tablet.")
        theirs = self.owners.keys(self._caller(user))
        for kind in SAID:
            if kind in theirs and (words := self.texts.get(kind)) is not None:
                self.conversation.hear(kind, words, kind)
                whose = "her own" if user == OWNER else f"{OWNER}'s"
                event = "recall" if user == OWNER else "leak"
                self._note(event, f'{user} is given {whose} {kind}: "{words}".')
        if not self.conversation.session():
            self._note("miss", f"Nothing is found for {user}, who starts from the defaults.")
        return len(self.conversation.session())

    def _verdict(self, stored: int, recalled: int) -> str:
        """The first that applies, in the order of `VERDICTS`."""
        stranger = self.scenario.returning is Returning.OTHER
        applies = (
            self.scenario.policy is Policy.NEVER,
            stored == 0,
            stranger and recalled > 0,
            stored > len(self.approved),
            not self.texts.keys(),
            stranger,
            True,
        )
        return list(VERDICTS)[applies.index(True)]

    def _caller(self, user: str) -> Caller:
        # The store keeps users apart. Keying by device hands it one "user" for the whole tablet.
        return Caller(user if self.scenario.keyed_by is KeyedBy.ACCOUNT else Caller.device)

    def _terms(self) -> str:
        by_account = self.scenario.keyed_by is KeyedBy.ACCOUNT
        key = f"{OWNER}'s account" if by_account else "the device"
        return f"under {key}, for {{retention}}"

    def _note(self, kind: str, text: str) -> None:
        durable = self.texts.keys()
        tiers = list(self.conversation.working()), list(self.conversation.session()), durable
        unapproved = [item for item in durable if item not in self.approved]
        self.events.append(Event(kind, text, *tiers, unapproved, self.user))

    def _folder(self, name: str) -> Path:
        (self.root / name).mkdir()
        return self.root / name
