"""Does a Chroma collection find, filter and erase as it should? Needs chromadb."""

import os
import uuid

os.environ["ANONYMIZED_TELEMETRY"] = "False"

import chromadb

from memory_properties import search_index


class Memories:
    """One collection for all. A tag's name has a prefix, so that none can be called "owner"."""

    def __init__(self, directory, embed):
        self.embed = embed
        self.client = chromadb.PersistentClient(directory)
        self.collection = self.client.get_or_create_collection("memories", embedding_function=None)

    def add(self, owner, text, tags):
        id = uuid.uuid4().hex
        self.collection.add(id, [self.embed(text)], fields(owner, tags), text)
        return id

    def update(self, id, text):
        self.collection.update(id, [self.embed(text)], documents=text)

    def delete(self, id):
        self.collection.delete(id)

    def forget(self, owner):
        self.collection.delete(where={"owner": owner})

    def search(self, owner, query, limit, where=None):
        conditions = [{name: value} for name, value in fields(owner, where or {}).items()]
        found = self.collection.query(
            [self.embed(query)],
            n_results=limit,
            where={"$and": conditions} if where else conditions[0],
        )
        return list(zip(found["ids"][0], found["documents"][0], strict=True))

    def close(self):
        self.client.close()


def fields(owner, tags):
    return {"owner": owner, **{f"tag:{name}": value for name, value in tags.items()}}


GAPS = {
    "updating_a_missing_memory_creates_nothing": "It creates nothing, but raises no error.",
    "old_text_is_erased": "The text stays in chroma.sqlite3.",
    "old_vectors_are_erased": "So does the vector.",
}

TestChroma = search_index.tests(Memories, level="safety", known_gaps=GAPS)
