"""The files that a workspace is given, and telling an old edition from a learner's edit."""

import hashlib
from functools import cache
from pathlib import Path

from memory_dojo.catalog import TESTS, Exercise, Kata, all_exercises, all_katas

#: A fingerprint of each file that any release has handed out. `nox -s docs` adds the new ones.
EDITIONS = Path(__file__).with_name("editions.txt")

PYTEST_INI = (
    "# Keeps the settings of any project around this workspace out of its tests.\n[pytest]\n"
)
PROPERTIES = """\
\"""The properties that `kata check {kata.id}` judges, as ordinary tests for pytest or an IDE.\"""

{imports}

from memory_properties import {kata.name}

TestProperties = {kata.name}.tests({arguments})
"""


def handouts() -> dict[str, bytes]:
    """The content of each file, by its path in the workspace."""
    files = {"pytest.ini": PYTEST_INI.encode()}
    for kata in (*all_katas(), *all_exercises()):
        for path in (kata.readme, kata.starter, kata.code, kata.folder / TESTS):
            if path.exists():
                files[f"{kata.folder.name}/{path.name}"] = path.read_bytes()
        if not isinstance(kata, Exercise):
            files[f"{kata.folder.name}/test_properties.py"] = _properties_as_tests(kata).encode()
    return files


def fingerprint(name: str, content: bytes) -> str:
    """Line ends and a BOM are left out, since git or an editor may change them unasked."""
    lines = content.removeprefix(b"\xef\xbb\xbf").splitlines()
    return hashlib.sha256(b"\n".join([name.encode(), *lines])).hexdigest()[:24]


@cache
def known_editions() -> set[str]:
    return set(EDITIONS.read_text(encoding="ascii").split())


def _properties_as_tests(kata: Kata) -> str:
    if kata.is_a_store:
        imports, arguments = f"from kata import {kata.entry}", f'{kata.entry}, profile="quick"'
    else:
        imports = "from pathlib import Path"
        arguments = f'Path(__file__).with_name("{kata.starter.name}")'
    return PROPERTIES.format(kata=kata, imports=imports, arguments=arguments)
