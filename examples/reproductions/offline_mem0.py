"""A mem0 `Memory` that needs no model and no network, for the scripts named mem0_*."""

import os
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

os.environ["MEM0_TELEMETRY"] = "False"
os.environ["MEM0_DIR"] = (HOME := TemporaryDirectory()).name

from mem0 import Memory

UNUSED = {"provider": "openai", "config": {"api_key": "unused"}}


@contextmanager
def offline(kind=Memory):
    with TemporaryDirectory() as folder:
        vectors = {"provider": "qdrant", "config": {"path": folder, "embedding_model_dims": 1}}
        history = str(Path(folder, "history.db"))
        memory = kind.from_config(
            {"vector_store": vectors, "history_db_path": history, "embedder": UNUSED, "llm": UNUSED}
        )
        memory.embedding_model = SimpleNamespace(embed=lambda *_, **__: [1.0])
        with closing(memory.vector_store.client), closing(memory):
            yield memory
