"""Released programs import this as `memory_properties._common_laws`."""

from memory_properties.authoring import add_common_laws

__all__ = ["add_common_laws"]
