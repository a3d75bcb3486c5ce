"""The reference solutions: one module a kata, each written to be read."""
