"""The suite for the OpenAI Agents SDK's `Session`. The factory takes a directory and an id."""

from memory_properties.frameworks.openai_session.trials import suite

__all__ = ["check", "suite", "tests"]

check, tests = suite.check, suite.tests
