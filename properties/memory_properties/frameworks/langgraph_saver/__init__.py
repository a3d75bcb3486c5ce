"""The suite for LangGraph's `BaseCheckpointSaver`. The factory takes a directory."""

from memory_properties.frameworks.langgraph_saver.trials import suite

__all__ = ["check", "suite", "tests"]

check, tests = suite.check, suite.tests
