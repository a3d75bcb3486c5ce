"""One checkpointer a file, so that the code that is timed is also the code that is crashed.

Each peer has its fastest durable settings for one process. One that takes bytes has `encode` and
`decode`, so that the benchmark can try it with each encoder.
"""
