"""Checking a solution file in a supervised process of its own."""
