"""One subject's way through a suite: each law's verdict, the known gaps, and the report."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import indent

from memory_properties._base.display import folded
from memory_properties._base.errors import Violation
from memory_properties._base.report import Report, Result
from memory_properties._engine.asserts import doubts_about_asserts
from memory_properties._engine.context import Context
from memory_properties._engine.hypothesis_internals import doubts_about_seeds
from memory_properties._engine.law import Law


class Executor(ABC):
    """A way to judge a law: by calling a store, say, or by examining a file."""

    #: Whether each law can be judged apart from the others, even in another process.
    laws_stand_alone = True

    def __init__(self, context: Context) -> None:
        self.context = context
        #: The laws in whose verdict the seed has had a part.
        self.seeded: set[str] = set()

    @abstractmethod
    def judge(self, law: Law, so_far: Mapping[str, Result]) -> Iterator[Result]:
        """The verdict on `law`, after that on any other law that it has shown to be broken."""


@dataclass
class Run:
    suite: str
    laws: Sequence[Law]
    executor: Executor
    #: What no verdict of this suite covers. The report ends with it.
    caveat: str
    results: dict[str, Result] = field(default_factory=dict)

    @property
    def context(self) -> Context:
        return self.executor.context

    def judge_all(self) -> Report:
        for law in self.laws:
            self.judge(law)
        return self.report()

    def judge(self, law: Law) -> Result:
        if law.name not in self.results:
            self.context.listener.law_started(law.name)
            for result in self.executor.judge(law, self.results):
                self.record(self._with_gap(result))
        return self.results[law.name]

    def record(self, result: Result) -> None:
        """Also for a verdict that another run of the same subject has reached."""
        self.results[result.name] = result
        self.context.listener.judged(result)

    def report(self) -> Report:
        context, options = self.context, self.context.options
        results = [self.results[law.name] for law in self.laws if law.name in self.results]
        notes = [note for result in results for note in result.notes]
        if not options.durable:
            notes.append("Reopening is not checked (durable=False).")
        if options.rejects:
            notes.append(str(context.rejections))
        return Report(
            kata=self.suite,
            seed=context.seed,
            profile=context.profile.name,
            properties=results,
            options=options.described(),
            notes=[
                *dict.fromkeys(notes),
                *doubts_about_seeds(),
                *doubts_about_asserts(),
                self.caveat,
            ],
        )

    def _with_gap(self, result: Result) -> Result:
        reason = self.context.options.known_gaps.get(result.name)
        if reason is None or result.verdict == "error":
            return result
        if result.verdict == "pass":
            detail = f"This known gap now passes. Remove it from known_gaps. It was: {reason}"
            return replace(result, verdict="error", detail=detail)
        return replace(result, verdict="known_gap", reason=reason)


def describe(violation: Violation, law: Law | None = None) -> str:
    """The calls, what went wrong at the last one, what was printed, and the law."""
    parts = [indent("\n".join(folded(violation.transcript or [])), "  ")]
    parts.append(indent(violation.problem, "    "))
    if violation.output:
        parts.append(f"Your code printed:\n{indent(violation.output, '    ')}")
    return "\n".join(filter(None, [*parts, law.advice if law else ""]))
