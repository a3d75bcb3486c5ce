"""docs/stores.md is generated, and must not fall behind what it is generated from."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_page_shows_every_finding_and_its_script_as_they_are():
    page = (ROOT / "docs" / "stores.md").read_text(encoding="utf-8")
    notes = tomllib.loads((ROOT / "tools" / "stores.toml").read_text(encoding="utf-8"))
    scripts = {path.stem: path for path in ROOT.glob("examples/reproductions/*.py")}
    assert scripts.keys() - {"offline_mem0"} == notes["findings"].keys()
    for name, finding in notes["findings"].items():
        assert finding["text"] in page
        assert scripts[name].read_text(encoding="utf-8") in page
