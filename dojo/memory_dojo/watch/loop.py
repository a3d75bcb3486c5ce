"""The watch loop. One thread does it all: a running check calls back ten times a second."""

import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress

from memory_dojo.catalog import Exercise, Kata, all_exercises, all_katas
from memory_dojo.checking.standby import Standby
from memory_dojo.course import check_in_workspace, clears, current_kata, unsolved
from memory_dojo.display import say
from memory_dojo.progress.ledger import Ledger
from memory_dojo.progress.record import Help
from memory_dojo.scorecard import totals
from memory_dojo.status import describe_check
from memory_dojo.watch.saves import Saves
from memory_dojo.watch.state import Page, State
from memory_dojo.watch.terminal import Terminal
from memory_dojo.watch.view import screen
from memory_dojo.workspace import Workspace, nearby
from memory_properties import Report

POLL_SECONDS = 0.05


class _Restart(Exception):
    """Check anew. Raised during a check, this also stops that one."""


class _Quit(Exception):
    pass


def watch(workspace: Workspace, ledger: Ledger, welcome: str, course: list[Kata]) -> None:
    with Terminal() as terminal, closing(Standby()) as standby, suppress(_Quit):
        loop = _Loop(workspace, ledger, terminal, standby)
        loop.take(course)
        if welcome:
            loop.state.notice = f"{welcome} Press t to read the task, then edit the file above."
        loop.run()
    kata = loop.state.kata
    is_over = all(loop.state.records[it.number].passed for it in kata.course)
    advice = "" if is_over else f" Run `{kata.watcher}` to go on."
    say(f"{totals(loop.state.records, kata.course)}.{advice}")


class _Loop:
    def __init__(
        self, workspace: Workspace, ledger: Ledger, terminal: Terminal, standby: Standby
    ) -> None:
        self.workspace, self.ledger, self.terminal = workspace, ledger, terminal
        self.standby = standby
        self.size = terminal.size()
        self.keys: list[str] = []
        #: Katas moved past unasked. A starter can pass, where the platform cannot judge its fault.
        self.moved_past: set[Kata] = set()

    def take(self, course: list[Kata]) -> None:
        self._open(current_kata(self.workspace, self.ledger.records(), course), seeking=True)

    def run(self) -> None:
        while True:
            with suppress(_Restart):
                self._check()
                if not isinstance(self.state.kata, Exercise):
                    self.standby.prepare(self.state.kata.name)
                while True:
                    self._attend(POLL_SECONDS)

    def _open(self, kata: Kata, *, seeking: bool) -> None:
        path = self.workspace.solution(kata)
        self.state = State(kata, nearby(path), self.ledger.records(), chosen=kata)
        self.saves = Saves(path)
        #: Whether to move on unasked if the kata turns out to be solved already.
        self.seeking = seeking
        #: The key that would answer yes to the notice, and what it would do.
        self.offer: tuple[str, Callable[[], None]] | None = None
        self.hint_awaited = False
        self.seed: int | None = None

    def _check(self) -> None:
        state, started = self.state, time.monotonic()

        def progress(report: Report, law: str, stages: int) -> None:
            state.report, state.stages = report, stages
            state.checking = describe_check(report, law, stages, time.monotonic() - started)
            self._attend(0)

        state.report, state.checking = None, describe_check(None, "", 0, 0)
        self._draw()
        report = check_in_workspace(
            self.workspace,
            state.kata,
            seed=self.seed,
            fail_fast=True,
            progress=progress,
            start=self.standby.start,
        )
        # With the seed kept, a counterexample goes away only when it is fixed.
        self.seed = report.seed if report.failures else self.seed
        state.report, state.checking = report, ""
        if self.workspace.has(state.kata):
            self.ledger.attempted(state.kata, clears(report))
        following = self._following()
        state.has_next = following is not None
        if self.seeking and clears(report) and following:
            self.moved_past.add(state.kata)
            self._open(following, seeking=True)
            self.state.notice = (
                f"{state.kata.noun.capitalize()} {state.kata.id} passes, so here is the next."
            )
            raise _Restart
        if self.hint_awaited:
            self._hint()
        self._draw()

    def _attend(self, wait: float) -> None:
        """Answer whatever has happened: a save, a key, or a change of size."""
        state = self.state
        self.keys += self.terminal.keys(0 if self.keys else wait)
        if self.saves.happened():
            self.seeking, self.offer, state.notice = False, None, ""
            self._turn_to("result")
            raise _Restart
        pressed = bool(self.keys)
        while self.keys:
            self._press(self.keys.pop(0))
        moving = state.checking and not self.terminal.is_dumb
        if pressed or moving or self.terminal.is_blank or self.terminal.size() != self.size:
            self._draw()

    def _draw(self) -> None:
        self.size, self.state.trouble = self.terminal.size(), self.ledger.trouble
        self.terminal.draw(screen(self.state, *self.size))

    def _press(self, key: str) -> None:
        state = self.state
        offer, self.offer, state.notice = self.offer, None, ""
        if key == "q":
            raise _Quit
        if offer and key == offer[0]:
            return offer[1]()
        if offer and offer[0] == "y":  # Any other key is a no, and `n` must not also mean "next".
            state.notice = "Nothing was shown or charged."
            return
        match key:
            case "h":
                self._hint()
            case "t":
                self._turn_to("result" if state.page == "task" else "task")
            case "l":
                state.records, state.chosen = self.ledger.records(), state.kata
                self._turn_to("result" if state.page == "list" else "list")
            case "s" if state.page != "solution":
                self._buy("solution", lambda: self._turn_to("solution"))
            case "n":
                self._next()
            case "p":
                self.take(all_katas() if isinstance(state.kata, Exercise) else all_exercises())
                self.state.notice = "Press t to read the task, or p to go back."
                raise _Restart
            case "r":
                self._turn_to("result")
                raise _Restart
            case "enter" if state.page == "list":
                self._open(state.chosen, seeking=False)
                raise _Restart
            case "escape" | "enter" | "s":
                self._turn_to("result")
            case "up" | "down" | "page up" | "page down":
                rows = state.page_rows if key.startswith("page") else 1
                self._move(-rows if key.endswith("up") else rows)

    def _turn_to(self, page: Page) -> None:
        self.state.page, self.state.offset = page, None

    def _move(self, rows: int) -> None:
        state, katas = self.state, self.state.kata.course
        if state.page == "list":
            state.chosen = katas[max(min(katas.index(state.chosen) + rows, len(katas) - 1), 0)]
        elif state.page == "result" and state.offset is None and rows > 0:
            state.offset = sys.maxsize  # A result shows its ending first, so down means the end.
        else:
            state.offset = max((state.offset or 0) + rows, 0)

    def _hint(self) -> None:
        state = self.state
        self._turn_to("result")
        self.hint_awaited = bool(state.checking)
        if state.checking or state.report is None:
            state.notice = "The hint will follow this check."
        elif state.report.error is not None:
            state.notice = "Fix the error first: a hint is about a property that fails."
        elif not state.report.failures:
            state.notice = "Nothing fails, so there is no hint to give."
        else:
            name, state.notice = state.report.failures[0].name, ""
            self._buy("hint", lambda: setattr(state, "hint_for", name))

    def _buy(self, kind: Help, show: Callable[[], None]) -> None:
        def pay() -> None:
            self.ledger.helped(self.state.kata, kind)
            show()

        if price := self.ledger.records()[self.state.kata.number].price(kind):
            self.state.notice, self.offer = f"{price} Go on? [y/N]", ("y", pay)
        else:
            pay()

    def _next(self) -> None:
        state, following = self.state, self._following()

        def go() -> None:
            assert following is not None
            self._open(following, seeking=True)
            raise _Restart

        if following is None:
            state.notice = f"No other {state.kata.noun} is unsolved. Press l to choose any."
        elif state.records[state.kata.number].passed:
            go()
        else:
            state.notice = (
                f"This {state.kata.noun} is not passed yet. Press n again to skip it for now."
            )
            self.offer = "n", go

    def _following(self) -> Kata | None:
        """The next unsolved kata, going round to those that were skipped."""
        state = self.state
        state.records = self.ledger.records()
        done = {state.kata, *self.moved_past}
        left = unsolved(self.workspace, state.records, state.kata.course)
        others = [kata for kata in left if kata not in done]
        later = [kata for kata in others if kata.number > state.kata.number]
        return next(iter(later or others), None)
