"""Bare `kata` at a terminal: check on every save, and answer single keys."""
