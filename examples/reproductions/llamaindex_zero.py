import pytest
from llama_index.core.memory import Memory

with pytest.raises(ValueError, match="Token limit must be set and greater than 0"):
    Memory.from_defaults(token_limit=0, tokenizer_fn=str.split)
