import pytest
from offline_mem0 import offline

with offline() as memory:
    with pytest.raises(ValueError):
        memory.delete("unknown")
    with pytest.raises(ValueError):
        memory.update("unknown", "tea")
    embedded = []
    memory.embedding_model.embed = lambda text, *_: embedded.append(text) or [1.0]
    memory.search(" q ", filters={"user_id": "ann"})
    assert embedded == ["q"]
