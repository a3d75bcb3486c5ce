"""Errors, reports, values and how they are shown. Nothing here imports Hypothesis."""
