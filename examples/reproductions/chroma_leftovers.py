import struct
from pathlib import Path
from tempfile import TemporaryDirectory

import chromadb

SETTINGS = chromadb.Settings(anonymized_telemetry=False)

with TemporaryDirectory() as folder:
    with chromadb.PersistentClient(folder, SETTINGS) as client:
        memories = client.create_collection("memories", embedding_function=None)
        memories.add("1", [[0.25, 0.5, 0.75]], documents="my secret")
        memories.delete("1")
    left = Path(folder, "chroma.sqlite3").read_bytes()
    assert b"my secret" in left and struct.pack("<3f", 0.25, 0.5, 0.75) in left
