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
    #: The laws about files, if the store keeps none.
    dropped: Sequence[str] = ()
    results: dict[str, Result] = field(default_factory=dict)

    @property
    def context(self) -> Context:
        return self.executor.context

    def judge_all(self) -> Report:
        self.context.selected = [law.name for law in self.laws]
        try:
            for law in self.laws:
                self.judge(law)
        except KeyboardInterrupt as interrupt:
            found = replace(self.report(), error="Interrupted. This was found until then:")
            interrupt.add_note(str(found))
            raise
        return self.report()

    def judge(self, law: Law) -> Result:
        if law.name not in self.results:
            self.context.listener.law_started(law.name)
            laws = {it.name: it for it in (law, *self.laws)}
            for result in self.executor.judge(law, self.results):
                self.record(self._weighed(laws[result.name], result))
        return self.results[law.name]

    def record(self, result: Result) -> None:
        """Also for a verdict that another run of the same subject has reached."""
        self.results[result.name] = result
        self.context.listener.judged(result)

    def report(self) -> Report:
        context, options = self.context, self.context.options
        results = [self.results[law.name] for law in self.laws if law.name in self.results]
        notes = [note for result in results for note in result.notes]
        for method in sorted({name for result in results for name in result.without or ()}):
            notes.append(f"The store has no `{method}`, so no pass says anything about it.")
        if not options.durable:
            notes.append("Reopening is not checked (durable=False).")
        if self.dropped:
            notes.append(f"Left out, since they need durable files: {', '.join(self.dropped)}.")
        if (options.rejects and context.rejections.calls) or context.rejections.rejected:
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

    def _weighed(self, law: Law, result: Result) -> Result:
        """What a finding comes to, given the team's known gaps and level."""
        options = self.context.options
        result, gaps = replace(result, kind=law.kind), options.known_gaps
        if result.verdict == "pass" and law.name in gaps:
            detail = "This known gap now passes. Remove it from known_gaps. It was: "
            return replace(result, verdict="error", detail=detail + gaps[law.name])
        if result.verdict in ("pass", "error"):
            return result
        if gap := next((it for it in (law.name, *law.split_from) if it in gaps), None):
            notes = [*result.notes, *_what_a_gap_hides(gap, law, result)]
            return replace(result, verdict="known_gap", reason=gaps[gap], notes=notes)
        if law.kind == "convention" and options.level == "safety" and result.obstacle != "method":
            return replace(result, verdict="advice")
        return result


def _what_a_gap_hides(gap: str, law: Law, result: Result) -> Iterator[str]:
    if gap != law.name:
        yield f"The gap on {gap} also covers {law.name}, which was split from it."
    if result.verdict != "fail" or law.kind == "convention":
        return
    note = f"The gap on {law.name} hides any new fault of that kind too."
    if gap == law.name and result.follows_from:
        note += f" It seems to follow from {result.follows_from}, so try without it."
    elif law.awkward_kinds:
        note += " If only some input is at fault, turn that away and list the error in `rejects`."
    yield note


def describe(violation: Violation, law: Law | None = None) -> str:
    """The calls, what went wrong at the last one, what was printed, and the law."""
    parts = [indent("\n".join(folded(violation.transcript or [])), "  ")]
    parts.append(indent(violation.problem, "    "))
    if violation.output:
        parts.append(f"Your code printed:\n{indent(violation.output, '    ')}")
    return "\n".join(filter(None, [*parts, law.advice if law else ""]))
