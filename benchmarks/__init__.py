"""What safety costs, and how fast the check is. Run with `python -m benchmarks`."""
