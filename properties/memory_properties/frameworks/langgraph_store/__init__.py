"""The suite for LangGraph's `BaseStore`. The factory takes a directory."""

from memory_properties.frameworks.langgraph_store.trials import suite

__all__ = ["check", "suite", "tests"]

check, tests = suite.check, suite.tests
