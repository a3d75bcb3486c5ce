"""Does Qdrant's local mode find, filter and erase as it should? Needs qdrant-client."""

import uuid

from qdrant_client import QdrantClient, models

from memory_properties import search_index
from memory_properties.vectors import DIMENSIONS

NAME = "memories"


class Memories:
    def __init__(self, directory, embed):
        self.embed = embed
        self.client = QdrantClient(path=str(directory))
        if not self.client.collection_exists(NAME):
            vectors = models.VectorParams(size=DIMENSIONS, distance=models.Distance.COSINE)
            self.client.create_collection(NAME, vectors)

    def add(self, owner, text, tags):
        id, payload = str(uuid.uuid4()), {"owner": owner, "text": text, "tags": tags}
        self.client.upsert(
            NAME, [models.PointStruct(id=id, vector=self.embed(text), payload=payload)]
        )
        return id

    def update(self, id, text):
        self.client.update_vectors(NAME, [models.PointVectors(id=id, vector=self.embed(text))])
        self.client.set_payload(NAME, {"text": text}, [id])

    def delete(self, id):
        self.client.delete(NAME, [id])

    def forget(self, owner):
        self.client.delete(NAME, matching(owner, {}))

    def search(self, owner, query, limit, where=None):
        found = self.client.query_points(
            NAME, self.embed(query), query_filter=matching(owner, where or {}), limit=limit
        )
        return [(it.id, it.payload["text"]) for it in found.points]

    def close(self):
        self.client.close()


def matching(owner, tags):
    fields = {"owner": owner, **{f"tags.{name}": value for name, value in tags.items()}}
    return models.Filter(
        must=[
            models.FieldCondition(key=key, match=models.MatchValue(value=value))
            for key, value in fields.items()
        ]
    )


GAPS = {"ids_are_compared_exactly": "Any spelling of a UUID is the same id."}

TestQdrant = search_index.tests(Memories, level="safety", known_gaps=GAPS)
