"""Judging a store against laws. docs/architecture.md follows one check through it."""
