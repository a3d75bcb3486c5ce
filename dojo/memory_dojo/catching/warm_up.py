"""Importing this runs one small test. pytest and Hypothesis put off much until their first,
and the workers that are forked from this process inherit all of that work.
"""

import gc
import io
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase
from hypothesis.configuration import set_hypothesis_home_dir

from memory_dojo.catching.worker import load_unicode_tables, run_pytest
from memory_properties.runner import no_local_constants

TEST = """
from hypothesis import given, stateful, strategies

@given(strategies.text(min_size=1))
def test_that_fails(text):
    assert text == ""
"""

load_unicode_tables()
with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()), no_local_constants():
    set_hypothesis_home_dir(folder)
    (path := Path(folder, "test_to_warm_up.py")).write_text(TEST, encoding="ascii")
    run_pytest(path, 0, [Phase.generate])
set_hypothesis_home_dir(None)
gc.freeze()  # Or each worker's collections would go through all that it has inherited.
