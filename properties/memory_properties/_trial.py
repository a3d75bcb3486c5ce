"""One example: its stores, its transcript, and the guard around the solution's code."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memory_properties._errors import Dropped, Escaped, Raised, ServerDown, Violation
from memory_properties._frames import describe_error
from memory_properties._guard import Refused, Zone
from memory_properties._handle import Handle
from memory_properties._rejections import are_plain_rules, is_lost_connection
from memory_properties._sandbox import remove
from memory_properties._show import show_call
from memory_properties._subject import Loaded
from memory_properties._tempdir import stores_tempdir
from memory_properties._threads import as_stores_work, following_threads

if TYPE_CHECKING:
    from memory_properties._law import Law
    from memory_properties._runner import Run, Tally

STAYS_INSIDE = "stays_inside_its_directory"
ANY_ID = "any_text_is_a_valid_id"


class Trial:
    """A `with` block that closes the stores and clears the sandbox, however the example ends."""

    def __init__(self, run: "Run", law: "Law", tally: "Tally") -> None:
        self.run, self.law, self.tally = run, law, tally
        self.suite, self.options, self.sandbox = run.suite, run.options, run.sandbox
        self.needs = law.needs
        self.transcript: list[str] = []
        self.handles: list[Handle] = []
        #: Set by every comparison. An example that compared nothing proves nothing.
        self.judged = False
        #: Whether a reopened store comes from the same run of the source.
        self.one_load = False
        #: Whether arguments and results are changed after each call, to expose sharing.
        self.scribbling = False
        self.expects_error = False
        #: Hears each line of the transcript. A crash recording puts them on its timeline.
        self.on_log: Callable[[str], None] | None = None
        #: Run once the example's stores are finished, so that it cannot disturb them.
        self.afterwards: Callable[[], None] | None = None
        self._callers_error = sys.exception()  # The check may be called in an `except` block.
        self._loaded: Loaded | None = None
        self._directories: list[Path] = []
        self._loading_zone = self.zone_for(None)
        self._patches = ExitStack()
        self._logging = True
        self._pending: list[str] = []

    def __enter__(self) -> "Trial":
        self.run.listener.example_started()
        self._patches.enter_context(following_threads())
        self._patches.enter_context(stores_tempdir(str(self.sandbox.tmp)))
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if error is None:
                self._finish()
        except Violation as late:
            error = late
            raise
        finally:
            if isinstance(error, Violation):
                error.transcript = error.transcript or list(self.transcript)
                error.output = self.run.listener.output()
            with self._patches:
                self._clean_up()

    def error_in_flight(self) -> BaseException | None:
        """The error that is ending this example, if one is."""
        return None if sys.exception() is self._callers_error else sys.exception()

    def checks(self, law: str) -> bool:
        """Whether to make a check that belongs to `law`: in that law, and in the state machine."""
        return self.law.name == law or (self.law.is_machine and self.trusts(law))

    def trusts(self, law: str) -> bool:
        """Whether `law` can be relied on here. Not if it is a gap, or is reported as broken."""
        return law not in self.tally.switched_off

    @property
    def may_raise_on_odd_ids(self) -> bool:
        """A store that chokes on some ids must still be checked for leaks between the others."""
        return not self.trusts(ANY_ID) and not self.law.is_machine and self.law.about != "values"

    def new_directory(self) -> Path:
        """An empty directory, removed when the example ends."""
        self._directories.append(self.sandbox.new_directory())
        return self._directories[-1]

    def open(self, *args: object, directory: Path | None = None, name: str = "") -> Handle:
        """Open a store. `args` are the constructor's, less the directory."""
        if directory is None and self.suite.has_directory:
            directory = self.new_directory()
        others = any(handle.instance is not None for handle in self.handles)
        handle = Handle(self, name or ("other" if others else "store"), directory, args)
        self.handles.append(handle)
        try:
            handle.open()
        except Raised as raised:
            if self.expects_error or not handle.rejects(raised.error) or are_plain_rules(args):
                raise
            self.run.rejections.calls += 1
            self.run.rejections.add(show_call(self.suite.entry, handle.args, {}))
            raise Dropped from None
        return handle

    def load(self, *, anew: bool = False) -> Loaded:
        if anew or self._loaded is None:
            self._loaded = self.run_guarded(self.run.subject.load, self._loading_zone)
        return self._loaded

    def zone_for(self, directory: Path | None) -> Zone:
        own = [*self.sandbox.scratch, *map(Path, self.options.writes_to)]
        own = own if directory is None else [directory, *own]
        return Zone(own, str(self.sandbox.root), neighbours=self._directories)

    def run_guarded(self, function: Callable[[], Any], zone: Zone) -> Any:
        """Run the solution's code, and turn whatever goes wrong in it into a `Violation`."""
        self.run.listener.call_started()
        failure: Exception | None = None
        try:
            with zone:
                result = as_stores_work(function)
        except (Exception, SystemExit, Refused) as error:
            failure = self._failure(error)
        self.run.listener.call_ended()
        if zone.refused or zone.strays:
            failure = _escape(zone) or failure
        if failure is not None:
            raise failure
        return result

    def start_again(self) -> None:
        """Begin a new transcript, for a script that has to be run a second time."""
        self.transcript.clear()
        self.run.listener.example_started()

    def log(self, line: str) -> None:
        if self._logging:
            for each in (*self._pending, line):
                self.transcript.append(each)
                self.run.listener.logged(each)
                if self.on_log:
                    self.on_log(each)
            self._pending.clear()

    def log_later(self, line: str) -> None:
        """Log `line` once the last call's answer has been found right."""
        self._pending.append(line)

    @contextmanager
    def unlogged(self) -> Iterator[None]:
        was_logging, self._logging = self._logging, False
        try:
            yield
        finally:
            self._logging = was_logging

    def _failure(self, error: BaseException) -> Exception:
        if is_lost_connection(error, self._callers_error, remote=self.options.remote):
            return ServerDown(describe_error(error))
        # The directory's real path is long, and different in every run.
        own = re.escape(str(self.sandbox.stores / "mk")) + r"\w+"
        failure = Raised(error, re.sub(own, "directory", describe_error(error)))
        error.__traceback__ = None  # Its frames would keep the store's files open.
        return failure

    def _finish(self) -> None:
        for handle in self.handles:
            handle.finish()
        if self.checks(STAYS_INSIDE) and (litter := self.sandbox.litter()):
            raise Escaped(f"left {str(litter[0])!r} behind, outside its directory")
        if self.afterwards:
            self.afterwards()

    def _clean_up(self) -> None:
        with self.unlogged():
            for handle in self.handles:
                with suppress(Violation, ServerDown):
                    handle.finish()
        for path in [*self._directories, *self.sandbox.litter()]:
            remove(path)


def _escape(zone: Zone) -> Escaped | None:
    """What the last call was refused, or else what it left lying outside its directory."""
    left = {path: attempt for path, attempt in zone.strays.items() if os.path.lexists(path)}
    attempts = [*zone.refused, *left.values()]
    zone.refused.clear()
    zone.strays.clear()
    for path in left:
        remove(Path(path))
    return Escaped(f"{attempts[0]}\nwhich is outside its directory") if attempts else None
