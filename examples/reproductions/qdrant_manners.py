import pytest
from qdrant_client import QdrantClient, models

ID = "abcdefab-0000-4000-8000-000000000000"

client = QdrantClient(":memory:")
client.create_collection("m", models.VectorParams(size=1, distance=models.Distance.DOT))
client.upsert("m", [models.PointStruct(id=ID, vector=[1.0], payload={"a.b": 1})])
dotted = models.FieldCondition(key="a.b", match=models.MatchValue(value=1))
assert client.count("m", models.Filter(must=[dotted])).count == 0
with pytest.raises(ValueError):
    client.query_points("m", [1.0], limit=0)
client.delete("m", [ID.upper()])
assert client.count("m").count == 0
