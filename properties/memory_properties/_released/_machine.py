"""Released programs import this as `memory_properties._machine`."""

from memory_properties.authoring import Machine, step

__all__ = ["Machine", "step"]
