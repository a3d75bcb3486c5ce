"""The pytest plugin, a suite as a test class, and the report files."""
