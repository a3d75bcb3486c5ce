"""Mistakes that nobody chose: a reference solution with one small change each."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import ndiff
from pathlib import Path

import libcst
from libcst import matchers
from mutmut.mutation.file_mutation import create_mutations


@dataclass(frozen=True)
class Mutant:
    #: The function and its changed line. It stays the same when other lines are edited.
    name: str
    source: str


def mutants(path: Path) -> list[Mutant]:
    """mutmut's mutants of the file, and one for each call or `raise` that can be left out."""
    source = path.read_text(encoding="utf-8")
    module, mutations, _, _ = create_mutations(str(path), source)
    changes = [(it.original_node, it.mutated_node) for it in mutations]
    statements = matchers.Expr(matchers.Call()) | matchers.Raise() | matchers.Del()
    changes += [(it, libcst.Pass()) for it in matchers.findall(module, statements)]
    codes = (libcst.ensure_type(module.deep_replace(*it), libcst.Module).code for it in changes)
    return [Mutant(_name(source, code), code) for code in dict.fromkeys(codes) if code != source]


def _name(source: str, mutated: str) -> str:
    def changed(sign: str) -> Iterator[str]:
        return (line[2:].partition("  # ")[0].strip() for line in lines if line[0] == sign)

    lines = list(ndiff(source.splitlines(), mutated.splitlines()))
    before = lines[: next(n for n, line in enumerate(lines) if line[0] in "+-")]
    functions = [
        line.split()[1].partition("(")[0] for line in before if line.split()[:1] == ["def"]
    ]
    new = " ".join(changed("+"))
    change = new if new not in ("", "pass") else "without " + " ".join(changed("-"))
    return f"{functions[-1] if functions else 'module'}: {change}"
