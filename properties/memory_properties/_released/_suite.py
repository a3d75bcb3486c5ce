"""Released programs import this as `memory_properties._suite`."""

from memory_properties.authoring import Suite

__all__ = ["Suite"]
