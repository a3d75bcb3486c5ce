import chromadb
import pytest

with chromadb.EphemeralClient(chromadb.Settings(anonymized_telemetry=False)) as client:
    memories = client.create_collection("memories", embedding_function=None)
    memories.update("unknown", [[1.0, 0.0]], documents="tea")
    assert memories.count() == 0
    for limit in (0, -1):
        with pytest.raises(TypeError):
            memories.query([[1.0, 0.0]], n_results=limit)
