"""Does mem0 find, filter and erase as it should, on Qdrant's local mode? Needs mem0ai."""

import os
import tempfile
from types import SimpleNamespace

os.environ["MEM0_TELEMETRY"] = "False"
os.environ["MEM0_DIR"] = (HOME := tempfile.TemporaryDirectory()).name  # Not ~/.mem0.

from mem0 import Memory

from memory_properties import search_index
from memory_properties.vectors import DIMENSIONS

NO_MODEL = {"provider": "openai", "config": {"api_key": "unused"}}


class Memories:
    def __init__(self, directory, embed):
        vectors = {"path": str(directory / "vectors"), "embedding_model_dims": DIMENSIONS}
        self.memory = Memory.from_config(
            {
                "vector_store": {"provider": "qdrant", "config": vectors},
                "history_db_path": str(directory / "history.db"),
                "embedder": NO_MODEL,
                "llm": NO_MODEL,
            }
        )
        # Neither client is ever called: `infer=False` stores the text as it is.
        self.memory.llm = None
        self.memory.embedding_model = SimpleNamespace(embed=lambda text, *_, **__: embed(text))

    def add(self, owner, text, tags):
        return self.memory.add(text, user_id=owner, metadata=tags, infer=False)["results"][0]["id"]

    def update(self, id, text):
        self.memory.update(id, text)

    def delete(self, id):
        self.memory.delete(id)

    def forget(self, owner):
        self.memory.delete_all(user_id=owner)

    def search(self, owner, query, limit, where=None):
        # The owner comes last, or a tag called "user_id" would take its place.
        found = self.memory.search(query, top_k=limit, filters={**(where or {}), "user_id": owner})
        return [(it["id"], it["memory"]) for it in found["results"]]

    def close(self):
        self.memory.close()
        self.memory.vector_store.client.close()


GAPS = {
    "owners_never_see_each_other": 'The owner "*" is anyone, and "ann " is "ann".',
    "forget_removes_only_its_owner": "The same goes for delete_all.",
    "any_text_survives": "Owners and queries lose the white space at their ends.",
    "tag_values_are_compared_exactly": 'The value "*" matches anything.',
    "deleting_nothing_is_fine": "It raises ValueError.",
    "ids_are_compared_exactly": "To Qdrant, any spelling of a UUID is the same id.",
    "old_text_is_erased": "The text stays in history.db.",
}

TestMem0 = search_index.tests(Memories, level="safety", rejects=(ValueError,), known_gaps=GAPS)
