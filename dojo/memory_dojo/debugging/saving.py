"""Putting a script and its files beside a solution, under a name that nothing has yet."""

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

from memory_dojo.debugging.script import Script
from memory_properties.supervising import CODE

HEADING = """\
{name} fails, with seed {seed}.

Run this file with Python. To stop in your code, put breakpoint() there, or run it with -m pdb.
"""
RACE = """\
\"\"\"{name} fails.

Run this file with Python. A debugger would upset the schedule, so use print() in your code.
\"\"\"

import sys
from pathlib import Path

from memory_dojo.imports import import_folders
{imports}

sys.path += map(str, import_folders(Path(__file__).resolve()))
import kata

{race}
"""
RACE_LINE = CODE + '{"race":'
RECALL = """\
from pathlib import Path

from memory_properties.recall.episodes import generate
from memory_properties.recall.rehearsal import rehearse

for index in range(3):  # The visible episodes.
    attempt = rehearse(Path(__file__).with_name("kata.py"), generate({seed}, index))
    print(*attempt.story(), "", sep="\\n")
    assert not attempt.flaws
"""


def save_script(script: Script, folder: Path, name: str, seed: int) -> Path:
    path = _unused_path(folder)
    (files := files_of(path)).mkdir()
    for directory, listing in script.directories.items():
        _lay_out(listing, files / directory)
    if script.large_values:
        lines = (f"{name} = {value}\n" for name, value in script.large_values.items())
        _create(files / "values.py", "".join(lines))
    return _create(path, script.source(HEADING.format(name=name, seed=seed), files.name))


def save_rehearsal(folder: Path, name: str, seed: int) -> Path:
    """For kata 14, whose solution is no store, and is called by its harness."""
    heading = HEADING.format(name=name, seed=seed)
    return _create(_unused_path(folder), f'"""{heading}"""\n\n{RECALL.format(seed=seed)}')


def save_race(folder: Path, name: str, detail: str) -> Path:
    fields, _ = json.JSONDecoder().raw_decode(detail.partition(CODE)[2])
    imports = "\n".join(sorted(fields["once"]))
    source = RACE.format(name=name, imports=imports, race=fields["race"])
    return _create(_unused_path(folder), source)


def files_of(script: Path) -> Path:
    return script.with_name(f"{script.stem}_files")


def _unused_path(folder: Path) -> Path:
    paths = (folder / f"debug_{number}.py" for number in count(1))
    return next(it for it in paths if not (os.path.lexists(it) or os.path.lexists(files_of(it))))


def _create(path: Path, content: str) -> Path:
    with path.open("x", encoding="utf-8") as file:
        file.write(content)
    return path


def _lay_out(listing: dict[str, Any], directory: Path) -> None:
    directory.mkdir()
    for name, content in listing.items():
        match content:
            case None:
                (directory / name).mkdir()
            case [target]:
                (directory / name).symlink_to(target)
            case _:
                (directory / name).write_bytes(content.encode("latin-1"))
