"""Arguments that several commands take, with their shell completion."""

from typing import Annotated

import typer

from memory_dojo.catalog import all_katas


def kata_names(incomplete: str) -> list[str]:
    return [kata.name for kata in all_katas() if kata.name.startswith(incomplete)]


def _kata(metavar: str, more: str = "") -> object:
    return typer.Argument(
        metavar=metavar,
        help=f"A kata's name or number.{more}",
        autocompletion=kata_names,
        show_default=False,
    )


KataName = Annotated[str, _kata("KATA")]
OptionalKata = Annotated[str | None, _kata("[KATA]")]
KataOrCurrent = Annotated[str | None, _kata("[KATA]", " By default, the first unsolved one.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Agree without being asked.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
