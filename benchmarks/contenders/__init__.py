"""One checkpointer a file, so that the code that is timed is also the code that is crashed.

Each peer has its fastest durable settings for one process, and orjson where it takes bytes.
"""
