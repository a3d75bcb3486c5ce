"""Arguments that several commands take, with their shell completion."""

from typing import Annotated

import typer

from memory_dojo.catalog import all_exercises, all_katas


def kata_names(incomplete: str) -> list[str]:
    names = (kata.name for kata in (*all_katas(), *all_exercises()))
    return [name for name in names if name.startswith(incomplete)]


def _kata(metavar: str, more: str = "") -> object:
    return typer.Argument(
        metavar=metavar,
        help=f"A kata's name or number, or an exercise's, such as p1.{more}",
        autocompletion=kata_names,
        show_default=False,
    )


KataName = Annotated[str, _kata("KATA")]
OptionalKata = Annotated[str | None, _kata("[KATA]")]
KataOrCurrent = Annotated[str | None, _kata("[KATA]", " By default, the first unsolved one.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Agree without being asked.")]
Seed = Annotated[int | None, typer.Option(help="Repeat the run that had this seed.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
