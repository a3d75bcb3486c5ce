"""Released programs import this as `memory_properties._law`."""

from memory_properties.authoring import pin

__all__ = ["pin"]
