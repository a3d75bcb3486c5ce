"""The code in docs/hypothesis-primer.md does what the page says."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "hypothesis-primer.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_primers_tests_pass_and_fail_as_it_says(tmp_path, monkeypatch):
    code = "\n\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    (tmp_path / "test_primer.py").write_text(code, encoding="utf-8")
    # The "ci" profile has a fixed seed and no deadline. Other plugins would only take time to load.
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    command = [sys.executable, "-m", "pytest", "-rA", "test_primer.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    outcomes = re.findall(r"^(PASSED|FAILED) test_primer.py::(\w+)", output, re.MULTILINE)
    assert {name: outcome for outcome, name in outcomes} == {
        "test_tags_come_back": "FAILED",
        "test_tags_come_back_from_json": "PASSED",
        "test_questions_keep_their_own_keys": "FAILED",
        "TestCache": "FAILED",
        "TestMendedCache": "PASSED",
        "test_my_law_holds": "PASSED",
    }
    assert "tags=[]," in output
    keys = re.findall(r"state\.put\(key='(.)', value=0\)", output)[:3]
    assert keys[0] != keys[1] == keys[2]
