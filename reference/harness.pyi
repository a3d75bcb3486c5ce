# Kata 14's solutions import `harness`, which exists only while they are checked. This is for mypy.
from memory_properties.recall.harness import *  # noqa: F403
