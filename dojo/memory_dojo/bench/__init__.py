"""Timing checkpointers side by side, for `kata bench` and for the benchmarks."""
