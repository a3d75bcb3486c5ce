"""Write docs/properties.md from the docstrings of every kata's laws."""

from collections.abc import Iterator
from importlib import import_module
from inspect import getsource
from pathlib import Path
from typing import Protocol

from memory_dojo.catalog import Kata, all_katas
from memory_properties.runner import Contract, Inline, Markdown, Span

PAGE = Path(__file__).parents[1] / "docs" / "properties.md"

INTRODUCTION = """\
# Properties

<!-- Written by `python -m tools.properties_page` from the docstrings in properties/. -->

Every property of every suite, from the simplest to the hardest. A name here is what `known_gaps`
takes, and with `test_` before it, the name of a pytest test. A property is skipped when the store
lacks a method that it needs. A convention is only advice at the [safety level](options.md#level).
[Options](options.md) has the rest."""

FRAMEWORKS = ["langgraph_store", "langgraph_saver", "openai_session", "adk_session"]

out = Markdown()


def page() -> str:
    katas = all_katas()
    contents = "\n".join(
        f"{kata.number}. [`{kata.name}`](#{kata.number}-{kata.name})" for kata in katas
    )
    blocks = [block for kata in katas for block in section(kata)]
    contents += "\n\nFor frameworks: " + ", ".join(f"[`{it}`](#{it})" for it in FRAMEWORKS) + "."
    blocks += [block for name in FRAMEWORKS for block in framework_section(name)]
    return out.page("Properties", [INTRODUCTION, contents, *blocks])


def framework_section(name: str) -> Iterator[str]:
    suite: Contract = import_module(f"memory_properties.frameworks.{name}").suite
    yield f"## {name}"
    source = f"../properties/memory_properties/frameworks/{name}/laws.py"
    yield f"[The guide](frameworks.md), [the source]({source})."
    rows: list[list[Inline]] = [
        [Span(law.name, "code"), law.kind, Span(law.statement + _source(law.advice), "law")]
        for law in suite.all_laws.values()
    ]
    yield out.table(["Property", "Kind", "Law"], rows)


def _source(advice: str) -> str:
    _, word, source = advice.partition("Source:")
    return f" {word}{source}".rstrip()


def section(kata: Kata) -> Iterator[str]:
    module = import_module(f"memory_properties.{kata.name}")
    suite: Contract = module.suite
    needs = getattr(suite, "needs", ())
    topic = (module.__doc__ or "").splitlines()[0].partition(": ")[2]
    yield f"## {kata.number}. {kata.name}"
    yield (
        f"{topic[:1].upper()}{topic[1:]} "
        f"[The rules](../katas/{kata.folder.name}/README.md), "
        f"[the source](../properties/memory_properties/{kata.name}.py)."
    )
    if Protocol in suite.protocol.__bases__:
        yield f"```python\n{getsource(suite.protocol)}```"
    if needs:
        yield f"Every property needs {', '.join(f'`{name}`' for name in needs)}."
    further = {
        law.name: ", ".join(f"`{name}`" for name in law.needs if name not in needs)
        for law in suite.all_laws.values()
    }
    columns = ["Property", "Kind", "Law", *["Needs"] * any(further.values())]
    rows: list[list[Inline]] = [
        [
            Span(law.name, "code"),
            law.kind,
            Span(law.statement, "law"),
            Span(further[law.name], "law"),
        ]
        for law in suite.all_laws.values()
    ]
    yield out.table(columns, [row[: len(columns)] for row in rows])
    for law in suite.laws.values():
        if law.split_from:
            others = " or ".join(f"`{name}`" for name in law.split_from)
            yield f"A known gap on {others} also covers `{law.name}`, which was split from it."


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
