"""Turning a transcript that `memory_properties/_engine/scribe.py` wrote into Python."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from memory_properties import Result
from memory_properties.supervising import CODE, printable

CRASH, CRASHED = "⚡", "crashed"
ANSWER = -1
LONGEST_LITERAL = 2_000
AS_CRASHED = (
    "# These are the files that the crash left then. Mending your code does not alter them."
)
UNJUDGED = "This script cannot judge what failed here. The comments at its end say what did."
HELPERS = {
    "from contextlib import suppress": "suppress(",
    "from importlib import reload": "reload(",
    "import pytest": "pytest.raises(",
}


@dataclass
class Step:
    """One call, and the statements around it."""

    store: str
    callee: str
    args: list[str]
    #: The name that its result is given, if it is needed.
    target: str = ""
    before: list[str] = field(default_factory=list)
    within: str = ""
    after: list[str] = field(default_factory=list)
    is_awaited: bool = False
    has_ended: bool = False
    raised: str | None = None
    answer: int | None = None

    def lines(self) -> Iterator[str]:
        call = f"{self.callee}({', '.join(self.args)})"
        call = f"awaited({call})" if self.is_awaited else call
        call = f"{self.target} = {call}" if self.target else call
        yield from self.before
        yield from [f"with {self.within}:", f"    {call}"] if self.within else [call]
        yield from self.after


class Script:
    def __init__(self, failure: Result) -> None:
        #: The directories that a store is opened on, and the values too long to read, by name.
        self.directories: dict[str, dict[str, Any]] = {}
        self.large_values: dict[str, str] = {}
        self._once: set[str] = set()
        self._body: list[Step | str] = []
        self._steps: list[Step] = []
        self._has_crashed = self._has_a_claim = False
        for line in failure.detail.split("\n"):
            self._read(line.removeprefix("  "))
        ends_by_raising = any(it.raised and not it.within for it in self._steps[-1:])
        if not (self._has_a_claim or ends_by_raising):
            self._leave_it_to_the_reader()

    def source(self, heading: str, files: str) -> str:
        """`files` names the folder beside the script."""
        parts = ([it] if isinstance(it, str) else it.lines() for it in self._body)
        body = [line for part in parts for line in part]
        code = "\n".join([*self._once, *(line for line in body if not line.startswith("#"))])
        ours = ["NotRecorded", "Replay", "awaited", "in_order", "mutate", "same"]
        ours = sorted(["Stage", *(name for name in ours if re.search(rf"\b{name}[()]", code))])
        imports = [line for line, use in HELPERS.items() if use in code]
        imports += sorted(line for line in self._once if line.startswith("from "))
        if self.large_values:
            imports.append(f"from {files}.values import {', '.join(self.large_values)}")
        top = [
            f'"""{heading}"""\n',
            *imports,
            f"from memory_dojo.debugging.stage import {', '.join(ours)}\n",
            "stage = Stage(__file__)",
            "import kata\n",
            *sorted(self._once - {*imports}),
        ]
        return "\n".join([*top, *body, ""])

    def _read(self, line: str) -> None:
        fields: dict[str, Any] = {}
        if line.lstrip().startswith(CODE):
            with suppress(ValueError):  # A hang can leave a long line cut off.
                fields, _ = json.JSONDecoder().raw_decode(line.lstrip().removeprefix(CODE))
        self._once.update(fields.get("once", ()))
        if "method" in fields:
            self._add_step(fields)
        elif "answer" in fields and self._steps:
            last = self._steps[-1]
            last.before += fields["first"]
            last.target = fields.get("target", last.target)
            last.has_ended, last.raised, last.answer = True, fields["raised"], fields["answer"]
        elif "allowed" in fields:
            self._add_claim([*map(self._readable, fields["allowed"])], fields["got"])
        elif line.strip():
            self._add_remark(line)

    def _add_step(self, fields: dict[str, Any]) -> None:
        self._go_on_after_an_error()
        for position in fields["changed"] if self._steps else ():
            self._change(self._steps[-1], position)
        store, args = fields["store"], [*map(self._readable, fields["args"])]
        step = Step(store, f"{store}.{fields['method']}", args, before=fields["first"])
        step.is_awaited = "is_awaited" in fields
        if "opens" in fields:
            step.callee, step.target = f"kata.{fields['opens']}", store
            if fields["new_process"] and self._steps:
                step.before.append("reload(kata)  # As a new process would.")
            if "files" in fields:
                step.before += [AS_CRASHED] * self._has_crashed
                step.before.append(f"{args[0]} = stage.directory({self._keep(fields['files'])})")
        self._steps.append(step)
        self._body.append(step)

    def _add_claim(self, allowed: list[str], got: int | None) -> None:
        last = self._steps[-1]
        if got is None:
            kinds = allowed[0] if len(allowed) == 1 else f"({', '.join(allowed)})"
            last.within = f"pytest.raises({kinds})"
        elif got == last.answer and not last.target:
            last.target = "answer"
            answer = "in_order(answer)" if last.callee.endswith((".keys", ".names")) else "answer"
            is_right = " or ".join(f"same({answer}, {it})" for it in allowed)
            last.after.append(f"assert {is_right}, answer")
        else:
            return
        self._has_a_claim = True

    def _leave_it_to_the_reader(self) -> None:
        for last in self._steps[-1:]:
            if last.answer is not None and not last.target:
                last.target = "answer"
                last.after.append("print(answer)")
        self._body += ["", f"print({UNJUDGED!r})"]

    def _add_remark(self, line: str) -> None:
        if line.startswith("#"):
            self._go_on_after_an_error()
        if line.startswith(CRASH) and self._steps:
            self._has_crashed = True
            self._go_on_after_an_error()
            if any(" = Replay(" in it for it in self._once) and not self._steps[-1].has_ended:
                self._steps[-1].within = "suppress(NotRecorded)"
        self._body.append(f"# {printable(line.removeprefix('# ')[:LONGEST_LITERAL])}")

    def _go_on_after_an_error(self) -> None:
        if self._steps and (last := self._steps[-1]).raised and not last.within:
            last.within = "suppress(Exception)"
            last.before.append(f"# In the check, this raised {last.raised}.")

    def _change(self, step: Step, position: int) -> None:
        """The caller went on to change one of the call's arguments, or its answer."""
        name = "answer" if position == ANSWER else f"argument_{position + 1}"
        if position == ANSWER:
            step.target = name
        else:
            step.before.append(f"{name} = {step.args[position]}")
            step.args[position] = name
        step.after.append(f"mutate({name})")

    def _keep(self, files: dict[str, Any]) -> str:
        if not files and not self._has_crashed:
            return ""
        kind = CRASHED if self._has_crashed else "files"
        count = sum(name.startswith(kind) for name in self.directories)
        name = f"{kind}_{count + 1}" if count else kind
        self.directories[name] = files
        return repr(name)

    def _readable(self, literal: str) -> str:
        # An id that the store chooses is known only to the script, as it runs.
        if len(literal) <= LONGEST_LITERAL or re.search(r"\bid_\d+\b", literal):
            return literal
        names = {value: name for name, value in self.large_values.items()}
        name = names.get(literal, f"LARGE_{len(names) + 1}")
        self.large_values[name] = literal
        return name
