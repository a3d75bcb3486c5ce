"""The tuned checkpointer as it is where only the standard library is installed."""

import sys
from importlib import import_module
from unittest.mock import patch

with patch.dict(sys.modules, orjson=None, ormsgpack=None, xxhash=None):
    for name in [it for it in sys.modules if it.startswith("memory_reference")]:
        del sys.modules[name]  # For a second copy. The first is put back afterwards.
    Checkpointer = import_module("memory_reference.fast_checkpoints").Checkpointer
