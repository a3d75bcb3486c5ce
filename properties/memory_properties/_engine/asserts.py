"""Makes a plain `assert` say what it expected and what it got, and run under `python -O` too.

As pytest does, we compile the function again with each `assert` spelt out. This:

    assert store.get(key) == value

becomes, in effect:

    if not claims.held((left := store.get(key)) == (right := value)):
        raise claims.failure("==", left, right)
"""

import ast
import linecache
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from inspect import isfunction, unwrap
from types import CodeType
from typing import Any

from memory_properties._base.display import show, show_alternatives, show_mismatch
from memory_properties._base.errors import FailedAssert
from memory_properties._base.frames import describe_line
from memory_properties._base.ownership import is_users

# No name in real source starts with "@", so these clash with none.
_CLAIMS, _LEFT, _RIGHT = "@claims", "@left", "@right"


class Claims:
    """What rewritten code calls."""

    #: How many have been made. An example that made none has proved nothing.
    count = 0

    def held(self, condition: object) -> bool:
        self.count += 1
        return bool(condition)

    def failure(self, message: object, *comparison: object) -> FailedAssert:
        frame = sys._getframe(1)
        lines = [] if message is None else [str(message)]
        if is_users(frame) or not (lines or comparison):
            lines.insert(0, describe_line(frame.f_code.co_filename, frame.f_lineno))
        match comparison:
            case ("==" | "is", got, expected):
                lines.append(show_mismatch(got, expected))
                return FailedAssert("\n".join(lines)).expecting([expected], got)
            case ("in", got, tuple(allowed)) if allowed:
                lines.append(show_alternatives(got, allowed))
                return FailedAssert("\n".join(lines)).expecting(allowed, got)
            case (operator, left, right) if message is None:
                lines.append(f"expected {show(left)} {operator} {show(right)}")
        return FailedAssert("\n".join(lines))


claims = Claims()


def rewrite_asserts(function: object) -> None:
    """Change `function` in place."""
    function = unwrap(function) if callable(function) else None
    if not isfunction(function):
        return
    code = function.__code__
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    new = _rewritten(code.co_filename, source).get((code.co_qualname, code.co_firstlineno))
    if new is not None and new.co_freevars == code.co_freevars:
        function.__globals__[_CLAIMS], function.__code__ = claims, new


def rewrite_helpers(functions: Iterable[object]) -> None:
    """Also change the functions of their own files that these call by name.

    This has to wait until a check starts, since a helper may stand below its caller.
    """
    found = [unwrap(it) for it in functions if callable(it)]
    for function in filter(isfunction, found):  # The list grows as we go.
        for name in {name for inner in _nested(function.__code__) for name in inner.co_names}:
            helper: Any = function.__globals__.get(name)
            is_beside = callable(helper) and getattr(helper, "__module__", 0) == function.__module__
            if is_beside and (helper := unwrap(helper)) not in found:
                rewrite_asserts(helper)
                found.append(helper)


def doubts_about_asserts() -> list[str]:
    """A note for the report, if Python leaves out the asserts that we have not rewritten."""
    if not sys.flags.optimize:
        return []
    return ["With python -O, an assert runs only in the source file of a law or a machine."]


@cache
def _rewritten(path: str, source: str) -> dict[tuple[str, int], CodeType]:
    """The new code of each function in a file, by its name and first line."""
    if "assert" not in source.replace("assert_", ""):
        return {}
    tree = ast.parse(source)
    _Rewriter().visit(tree)
    module = compile(tree, path, "exec", dont_inherit=True)
    return {(code.co_qualname, code.co_firstlineno): code for code in _nested(module)}


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


class _Rewriter(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        """An expression holds no statement, and expressions are most of a file."""
        return node if isinstance(node, ast.expr) else super().visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        comparison: list[ast.expr] = []
        match test := node.test:
            case ast.Compare(left, [operator], [right]):
                test.left, test.comparators = _kept(left, _LEFT), [_kept(right, _RIGHT)]
                symbol = ast.unparse(ast.Compare(_name("a"), [operator], [_name("b")]))[2:-2]
                comparison = [ast.Constant(symbol), _name(_LEFT), _name(_RIGHT)]
            case ast.Call(ast.Name("same"), [left, right], []):
                test.args = [_kept(left, _LEFT), _kept(right, _RIGHT)]
                comparison = [ast.Constant("=="), _name(_LEFT), _name(_RIGHT)]
        failure = _claims_call("failure", node.msg or ast.Constant(None), *comparison)
        check = ast.If(ast.UnaryOp(ast.Not(), _claims_call("held", test)), [ast.Raise(failure)], [])
        return ast.fix_missing_locations(ast.copy_location(check, node))


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _kept(value: ast.expr, name: str) -> ast.expr:
    return ast.NamedExpr(ast.Name(name, ast.Store()), value)


def _claims_call(method: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(_name(_CLAIMS), method, ast.Load()), list(args), [])
