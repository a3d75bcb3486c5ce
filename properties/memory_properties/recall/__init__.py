"""Kata 14's harness: generated episodes, and a process for each session of a solution."""
