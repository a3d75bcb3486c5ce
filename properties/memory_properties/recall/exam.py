"""A solution file, taken through the visible episodes and then the hidden ones."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from memory_properties._base.errors import CannotCheck, UsageError, Violation
from memory_properties._engine.context import Context
from memory_properties._engine.file_executor import Examination, ExaminedFile
from memory_properties._isolation.leash import TOO_MUCH_MEMORY
from memory_properties.recall._host import Host, Stop
from memory_properties.recall._model import Endpoint
from memory_properties.recall.attempt import MOST_SECONDS, SHOWN, Attempt, Flaw
from memory_properties.recall.episodes import generate

VISIBLE, HIDDEN, TO_PASS = 3, 20, 17
MAY_FAIL = HIDDEN - TO_PASS
LOAD_SECONDS = 18.0


@dataclass
class Exam(Examination):
    """Of a hidden attempt, only its kinds of flaw and the line that raised are ever reported."""

    visible: list[Attempt] = field(default_factory=list)
    hidden: list[Attempt] = field(default_factory=list)

    def add(self, attempt: Attempt) -> None:
        (self.visible if len(self.visible) < VISIBLE else self.hidden).append(attempt)
        self.examples = len(self.visible) + len(self.hidden)

    @property
    def hopeless(self) -> bool:
        """Waiting is slow, so lateness or an outage ends the exam if it comes first or decides."""
        first = self.examples == 1
        if self._last.outage:
            # A solution that answered without the model, though wrongly, may do better next time.
            helpless = first and Flaw.WRONG not in self._last.flaws
            return helpless or sum(bool(attempt.outage) for attempt in self.hidden) > MAY_FAIL
        decided = sum(bool(attempt.own_flaws) for attempt in self.hidden) > MAY_FAIL
        return Flaw.LATE in self._last.flaws and (first or decided)

    @property
    def _last(self) -> Attempt:
        return (self.hidden or self.visible)[-1]

    def allows_a_few(self, *flaws: Flaw) -> None:
        """Fail if these flaws alone leave too few hidden episodes passing, outages apart."""
        flawed = [attempt for attempt in self.hidden if attempt.flaws.keys() & flaws]
        failed = [attempt for attempt in flawed if attempt.own_flaws.intersection(flaws)]
        if len(failed) > MAY_FAIL:
            counts = Counter(flaw for attempt in failed for flaw in attempt.flaws if flaw in flaws)
            lines = [f"{count} {flaw}" for flaw, count in counts.items()]
            if Flaw.RAISED in flaws:
                lines += sorted({place for attempt in failed for place in attempt.raised_at})[:3]
            raise Violation("\n  ".join([f"{self._score()} Of those that failed:", *lines]))
        if len(flawed) > MAY_FAIL:
            raise CannotCheck(next(attempt.outage for attempt in flawed if attempt.outage))
        if len(self.hidden) < HIDDEN:
            if self._last.outage:
                raise CannotCheck(self._last.outage)
            if Flaw.LATE in flaws:
                raise Violation("An episode ran out of time, so the rest were not run.")
            raise CannotCheck("Not judged, since an episode ran out of time.")

    def allows_none(self, flaw: Flaw) -> None:
        if count := sum(flaw in attempt.flaws for attempt in [*self.visible, *self.hidden]):
            raise Violation(f"In {count} of {self.examples} episodes, the solution {flaw}.")

    def shown(self) -> list[str]:
        """Only one episode shows all that it printed: the first that failed, or else the first."""
        chief = min(self.visible, key=lambda attempt: not attempt.flaws)
        stories = []
        for number, attempt in enumerate(self.visible, 1):
            title = f"Visible episode {number}: {'failed' if attempt.flaws else 'passed'}"
            story = attempt.story() if attempt is chief else attempt.story(printed_lines=SHOWN)
            stories.append("\n    ".join([title, *story]))
        passed = sum(not attempt.flaws for attempt in self.hidden) >= TO_PASS
        return [*stories, self._score()] if passed else stories

    def _score(self) -> str:
        passed = sum(not attempt.flaws for attempt in self.hidden)
        return f"{passed} of {len(self.hidden)} hidden episodes passed, and {TO_PASS} must."


class AgentFile(ExaminedFile):
    """Its source is never run in this process, where the answers are."""

    def first_load(self) -> Mapping[str, Any]:
        def too_early(*arguments: object) -> None:
            raise Stop

        handlers = dict.fromkeys(["put", "get", "keys", "chat"], too_early)
        with Host() as host:
            job = {"path": str(self.path)}
            ending = host.session(job, {**handlers, "printed": lambda text: None}, LOAD_SECONDS)
        match ending:
            case ["returned", None]:
                raise UsageError(f"{self.path.name} does not define {self.entry}(task).")
            case ["returned", dict(options)] if set(options) <= {"seed", "profile", "known_gaps"}:
                return options
            case ["returned", _]:
                raise UsageError("In this kata, OPTIONS is a dict of seed, profile and known_gaps.")
            case ["raised", description, *_]:
                raise UsageError(f"{self.path.name} does not load.\n{description}")
            case ["died", status]:
                raise UsageError(
                    f"{self.path.name} does not load: it ends its process, with status {status}. "
                    "Look at what it imports, and at what it runs outside any function."
                )
            case ["large"]:
                raise UsageError(f"{self.path.name} does not load: it {TOO_MUCH_MEMORY}.")
            case ["late"]:
                raise UsageError(
                    f"{self.path.name} does not load within {LOAD_SECONDS:g} seconds. Look for a "
                    "loop or a wait outside any function. A large library with no bytecode can "
                    "take that long too: import it inside the function that needs it, or compile "
                    "it once with `python -m compileall` and its folder."
                )
        return {}  # It escaped, or it uses memory as it loads. The episodes will judge that.

    def examine(self, context: Context) -> Exam:
        exam, endpoint = Exam(), Endpoint()
        with Host() as host:
            for index in range(VISIBLE + HIDDEN):
                # The supervisor is told of the episode and of nothing in it. Ours is the limit.
                context.listener.call_started(MOST_SECONDS + 30)
                attempt = Attempt(generate(context.seed, index), self.path, endpoint)
                attempt.play(host)
                context.listener.call_ended()
                exam.add(attempt)
                if exam.hopeless:
                    break
        return exam
