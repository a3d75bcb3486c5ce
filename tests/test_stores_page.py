"""docs/stores.md is generated, and must not fall behind what it is generated from."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "stores.md").read_text(encoding="utf-8")
NOTES = tomllib.loads((ROOT / "tools" / "stores.toml").read_text(encoding="utf-8"))
FINDINGS = {name: it for group in NOTES["findings"].values() for name, it in group.items()}


def test_the_page_shows_every_finding_as_it_is():
    for finding in FINDINGS.values():
        assert finding["title"] in PAGE
        assert finding["text"] in PAGE


def test_the_page_links_to_every_script_and_example_and_to_no_other():
    files = [*ROOT.glob("examples/reproductions/*.py"), *ROOT.glob("examples/test_*.py")]
    paths = {it.relative_to(ROOT).as_posix() for it in files if it.stem != "offline_mem0"}
    assert set(re.findall(r"\(\.\./(examples/\S+?\.py)\)", PAGE)) == paths


def test_every_gap_links_to_a_finding():
    assert set(re.findall(r"\]\(#(\w+)\)", PAGE)) <= FINDINGS.keys()
