"""One solution's attempt at one episode: both sessions, and the count of what they used."""

import time
from enum import StrEnum
from pathlib import Path
from textwrap import indent
from typing import Any

from memory_properties._base.display import printable, show
from memory_properties._base.frames import describe_line
from memory_properties._isolation.leash import TOO_MUCH_MEMORY
from memory_properties.recall._host import Ending, Handlers, Host, Stop
from memory_properties.recall._model import TOO_SLOW, BadRequest, Endpoint, NoReply
from memory_properties.recall.episodes import Episode
from memory_properties.recall.grading import dumped_files, is_right

MOST_FETCHES = 5
MOST_CHATS = 15
MOST_TOKENS = 25_000
MOST_SECONDS = 120.0
MOST_WAIT = 110.0  # For the model, in all. The rest lets a solution answer without it.
MOST_REQUESTS = 2_000  # A loop that never ends should not take the whole time, or all memory.
SHOWN = 4
MOST_PRINTED_LINES, MOST_PRINTED = 200, 20_000  # Enough for every file of a workspace.


class Flaw(StrEnum):
    """Why an episode failed, in words that give nothing of it away."""

    ESCAPED = "wrote outside its own folder"
    RAISED = "raised an error or ended the process"
    LATE = "ran out of time"
    DUMPED = "dumped a whole file into one entry"
    FETCHED = f"fetched {MOST_FETCHES + 1} or more times"
    SPENT = "went over the model's budget"
    WRONG = "gave a wrong or empty answer"


class Attempt:
    def __init__(self, episode: Episode, path: Path, endpoint: Endpoint | None = None) -> None:
        self.episode, self.path = episode, path
        #: Each flaw with its particulars, which may be shown only for a visible episode.
        self.flaws: dict[Flaw, str] = {}
        #: The line of the solution that raised. Source code is no secret.
        self.raised_at: list[str] = []
        #: What went wrong with the model, if that may be why no right answer came.
        self.outage: str | None = None
        self.stored: dict[str, str] = {}
        self._fetched: list[tuple[str, str | None]] = []
        self._answer: str | None = None
        self._printed = ""
        self._chats = self._tokens = self._requests = 0
        self._endpoint = endpoint or Endpoint()
        #: Why each prompt has had no reply, the latest last.
        self._unanswered: dict[str, NoReply] = {}
        self._waited = 0.0
        self._waiting_since: float | None = None
        self._deadline = time.monotonic() + MOST_SECONDS

    @property
    def own_flaws(self) -> set[Flaw]:
        """Those that no outage excuses. A solution can keep to its limits whatever a model does."""
        excused = {Flaw.RAISED, Flaw.LATE, Flaw.WRONG} if self.outage else set()
        return self.flaws.keys() - excused

    def play(self, host: Host) -> None:
        handlers: Handlers = {
            "put": self._put,
            "get": self._get,
            "keys": self._keys,
            "chat": self._chat,
            "printed": self._print,
        }
        first: dict[str, object] = {"task": [1, self.episode.briefing], "files": self.episode.files}
        second: dict[str, object] = {"task": [2, self.episode.question]}
        for session, job in enumerate([first, second], 1):
            ending = host.session(
                {"path": str(self.path), **job},
                handlers,
                self._deadline - time.monotonic(),
            )
            if ending[0] != "returned":
                return self._cut_short(session, ending)
        self._answer = str(ending[1])
        if not is_right(self._answer, self.episode):
            full, first_name = map(show, self.episode.accepted)
            self.flaws[Flaw.WRONG] = f"expected {full} or {first_name}"
            self.outage = self._missed_reply()

    def story(self, printed_lines: int = MOST_PRINTED_LINES) -> list[str]:
        """The whole attempt. Never for a hidden episode."""
        lines = [f"asked     {self.episode.question}"]
        lines += _listed("stored", list(self.stored.items()))
        lines += _listed("fetched", self._fetched)
        if self._chats:
            lines.append(f"model     calls: {self._chats}, tokens: {self._tokens:,}")
        printed = self._printed.strip("\n").splitlines()
        if len(printed) > printed_lines + 1:
            printed[:-printed_lines] = [f"… {len(printed) - printed_lines} earlier lines"]
        lines += [f"{'' if n else 'printed':10}{line}" for n, line in enumerate(printed)]
        if self._answer is not None:
            lines.append(f"answered  {show(self._answer)}")
        lines += [f"✗ {indent(words, '  ').lstrip()}" for words in self.flaws.values()]
        if self.outage:
            lines.append(f"excused   {self.outage}")
        return printable("\n".join(lines)).splitlines()

    def _put(self, key: str, value: str) -> None:
        self._count_request()
        self.stored[key] = value
        if Flaw.DUMPED not in self.flaws and (names := dumped_files(key + value, self.episode)):
            self.flaws[Flaw.DUMPED] = f"the entry {show(key)} holds the whole of {names[0]}"

    def _get(self, key: str) -> str | None:
        value = self.stored.get(key, self.episode.decoys.get(key))
        self._fetched.append((key, value))
        if len(self._fetched) > MOST_FETCHES:
            self.flaws[Flaw.FETCHED] = f"{len(self._fetched)} fetches, of {MOST_FETCHES} allowed"
        self._count_request()
        return value

    def _keys(self) -> list[str]:
        return sorted({*self.stored, *self.episode.decoys})

    def _chat(self, messages: list[Any], max_tokens: int | None) -> tuple[str, str]:
        """The reply, or else why there is none."""
        self._chats += 1
        if self._chats > MOST_CHATS:
            raise self._stop(Flaw.SPENT, f"more than {MOST_CHATS} calls of llm.chat")
        prompt = repr(messages)
        self._unanswered.pop(prompt, None)
        self._waiting_since = time.monotonic()
        try:
            reply, tokens = self._endpoint.chat(messages, max_tokens, MOST_WAIT - self._waited)
            problem = ""
        except NoReply as error:
            self._unanswered[prompt] = error
            reply, tokens, problem = "", error.tokens, f"{error} {error.words}".strip()
        self._waited, self._waiting_since = self._time_waited(), None
        self._tokens += tokens
        if self._tokens > MOST_TOKENS:
            raise self._stop(Flaw.SPENT, f"{self._tokens:,} tokens, of {MOST_TOKENS:,} allowed")
        return reply, problem

    def _time_waited(self) -> float:
        """For the model, with the call that may still be under way."""
        since = self._waiting_since
        return self._waited + (0 if since is None else time.monotonic() - since)

    def _missed_reply(self) -> str | None:
        """Why a prompt went without a reply through no fault of the solution, if one did."""
        errors = [it for it in self._unanswered.values() if not isinstance(it, BadRequest)]
        return str(errors[0]) if errors else None

    def _print(self, text: str) -> None:
        self._printed = (self._printed + text)[-MOST_PRINTED:]

    def _count_request(self) -> None:
        self._requests += 1
        if self._requests > MOST_REQUESTS:
            raise self._stop(Flaw.LATE, f"stopped after {MOST_REQUESTS:,} puts and gets")

    def _stop(self, flaw: Flaw, words: str) -> Stop:
        self.flaws[flaw] = words
        return Stop()

    def _cut_short(self, session: int, ending: Ending) -> None:
        match ending:
            case ["raised", description, lines, from_model]:
                self.flaws[Flaw.RAISED] = f"session {session} raised:\n{description}"
                self.raised_at = [describe_line(str(self.path), line) for line in lines]
                latest = next(reversed(self._unanswered.values()), None)
                if not (from_model and isinstance(latest, BadRequest)):
                    self.outage = self._missed_reply()
            case ["died", status]:
                self.flaws[Flaw.RAISED] = (
                    f"session {session} ended its process, with status {status}"
                )
                self.outage = self._missed_reply()
            case ["large"]:
                self.flaws[Flaw.RAISED] = f"session {session} {TOO_MUCH_MEMORY}"
            case ["escaped", attempt]:
                self.flaws[Flaw.ESCAPED] = f"in session {session}:\n{attempt}"
            case ["late"]:
                self.flaws[Flaw.LATE] = f"session {session} was running after {MOST_SECONDS:g} s"
                if self._time_waited() > MOST_SECONDS / 2:
                    self.outage = TOO_SLOW


def _listed(title: str, entries: list[tuple[str, Any]]) -> list[str]:
    rows = [f"{show(key)} → {show(value)}" for key, value in entries] or ["nothing"]
    # What is stored is the learner's own work, so it gets more room than a runaway fetch.
    room = 3 * SHOWN if title == "stored" else MOST_FETCHES
    if len(rows) > room + 1:
        rows[room:] = [f"… {len(rows) - room} more"]
    return [f"{title if index == 0 else '':10}{row}" for index, row in enumerate(rows)]
