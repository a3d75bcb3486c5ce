"""The suite for Google ADK's `BaseSessionService`. The factory takes a directory."""

from memory_properties.frameworks.adk_session.trials import suite

__all__ = ["check", "suite", "tests"]

check, tests = suite.check, suite.tests
